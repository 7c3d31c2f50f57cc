import type { Words } from "./en.js";

export const de: Words = {
  study: "Studie",
  instructions:
    "Bringen Sie diese Einträge in eine Reihenfolge, den interessantesten nach oben. Ziehen Sie sie, oder nutzen Sie die Pfeile.",
  noProfile:
    "In diesem Browser gibt es keinen Leseverlauf für diese Website. Wenn Sie sie in einem anderen lesen, öffnen Sie den Link dort.",
  up: "Nach oben",
  down: "Nach unten",
  agree:
    "Ich bin einverstanden, dass meine Reihenfolge gespeichert und mit dem verglichen wird, was ich auf dieser Website lese. Ein Cookie merkt sich mich und was ich hier lese.",
  send: "Reihenfolge senden",
  saved: "Danke. Ihre Reihenfolge ist gespeichert.",
  closed: "Diese Studie ist beendet, oder der Link ist unvollständig.",
  off: "Sie können nicht teilnehmen, weil hier nichts über Sie gespeichert werden darf.",
  failed: "Das hat nicht geklappt. Bitte versuchen Sie es erneut.",
  close: "Schließen",
};

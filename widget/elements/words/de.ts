import type { Words } from "./en.js";

export const de: Words = {
  pagesRead: "Gelesene Seiten",
  yourRatings: "Ihre Bewertungen",
  nothingStored: "Über Sie ist nichts gespeichert.",
  download: "Herunterladen",
  erase: "Löschen",
  stop: "Löschen und Personalisierung beenden",
  failed: "Das hat nicht geklappt. Bitte versuchen Sie es erneut.",
  question: "Wie gefällt Ihnen das?",
  steps: ["Furchtbar", "Schlecht", "Neutral", "Gut", "Großartig"],
  ratingTerms:
    "Wenn Sie bewerten, merkt sich ein Cookie Ihre Bewertungen und was Sie hier lesen, um die Website zu personalisieren.",
  saved: "Gespeichert. Sie können das jederzeit ändern.",
  rateFirst: "Bitte bewerten Sie, um fortzufahren.",
  ratingsOff: "Bewertungen sind aus, weil hier nichts über Sie gespeichert werden darf.",
  backDislike: "Zurück: gefällt mir nicht",
  backPrevious: "Zurück: die Seite davor gefiel mir",
  backLike: "Zurück, aber es gefällt mir",
  back: "Nur zurück",
  corridors: "Weiter mit",
  everything: "Alles",
  showMore: "Mehr anzeigen",
  emptyCorridor: "Hier gibt es noch nichts.",
  suggested: "Für Sie empfohlen",
};

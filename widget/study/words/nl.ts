import type { Words } from "./en.js";

export const nl: Words = {
  study: "Onderzoek",
  instructions: "Zet deze op volgorde, met wat je het meest interesseert bovenaan. Sleep ze of gebruik de pijlen.",
  noProfile:
    "Deze browser heeft geen leesgeschiedenis op deze site. Lees je de site in een andere, open de link dan daar.",
  up: "Omhoog",
  down: "Omlaag",
  agree:
    "Ik ga ermee akkoord dat mijn volgorde wordt bewaard en vergeleken met wat ik op deze site lees. Een cookie onthoudt mij en wat ik hier lees.",
  send: "Volgorde versturen",
  saved: "Bedankt. Je volgorde is opgeslagen.",
  closed: "Dit onderzoek is gesloten of de link is onvolledig.",
  off: "Je kunt niet meedoen, omdat hier niets over je mag worden bewaard.",
  failed: "Dat is niet gelukt. Probeer het opnieuw.",
  close: "Sluiten",
};

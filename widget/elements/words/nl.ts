import type { Words } from "./en.js";

export const nl: Words = {
  pagesRead: "Gelezen pagina’s",
  yourRatings: "Je beoordelingen",
  nothingStored: "Er is niets over je opgeslagen.",
  download: "Downloaden",
  erase: "Wissen",
  stop: "Wissen en stoppen met personaliseren",
  failed: "Dat is niet gelukt. Probeer het opnieuw.",
  question: "Wat vind je hiervan?",
  steps: ["Vreselijk", "Slecht", "Neutraal", "Goed", "Uitstekend"],
  ratingTerms:
    "Als je beoordeelt, onthoudt een cookie je beoordelingen en wat je hier leest, om deze site te personaliseren.",
  saved: "Opgeslagen. Je kunt dit altijd wijzigen.",
  rateFirst: "Geef een beoordeling om verder te gaan.",
  ratingsOff: "Beoordelen staat uit, omdat hier niets over je mag worden opgeslagen.",
  backDislike: "Terug: dit vind ik niks",
  backPrevious: "Terug: de vorige pagina beviel me",
  backLike: "Terug, maar dit bevalt me",
  back: "Gewoon terug",
  corridors: "Verder met",
  everything: "Alles",
  showMore: "Meer tonen",
  emptyCorridor: "Hier staat nog niets.",
  suggested: "Aanbevolen voor jou",
};

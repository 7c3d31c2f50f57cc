import type { Words } from "./en.js";

export const it: Words = {
  study: "Studio",
  instructions:
    "Metti in ordine questi elementi, con quello che ti interessa di più in alto. Trascinali o usa le frecce.",
  noProfile:
    "Questo browser non ha una cronologia di lettura su questo sito. Se lo leggi in un altro, apri il link lì.",
  up: "Sposta su",
  down: "Sposta giù",
  agree:
    "Accetto che il mio ordine sia salvato e confrontato con ciò che leggo su questo sito. Un cookie ricorderà me e ciò che leggo qui.",
  send: "Invia il mio ordine",
  saved: "Grazie. Il tuo ordine è stato salvato.",
  closed: "Questo studio è chiuso o il link è incompleto.",
  off: "Non puoi partecipare, perché qui non si può salvare nulla su di te.",
  failed: "Non ha funzionato. Riprova.",
  close: "Chiudi",
};

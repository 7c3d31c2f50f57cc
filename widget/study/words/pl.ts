import type { Words } from "./en.js";

export const pl: Words = {
  study: "Badanie",
  instructions: "Ułóż te pozycje tak, aby najciekawsza dla Ciebie była na górze. Przeciągaj je lub użyj strzałek.",
  noProfile: "Ta przeglądarka nie ma historii czytania w tej witrynie. Jeśli czytasz ją w innej, otwórz link tam.",
  up: "W górę",
  down: "W dół",
  agree:
    "Zgadzam się na zapisanie mojej kolejności i porównanie jej z tym, co czytam w tej witrynie. Plik cookie zapamięta mnie i to, co tu czytam.",
  send: "Wyślij kolejność",
  saved: "Dziękujemy. Kolejność została zapisana.",
  closed: "To badanie jest zakończone lub link jest niepełny.",
  off: "Nie możesz wziąć udziału, ponieważ nie wolno tu zapisywać niczego o Tobie.",
  failed: "Nie udało się. Spróbuj ponownie.",
  close: "Zamknij",
};

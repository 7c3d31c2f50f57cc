import { ar } from "./ar.js";
import { de } from "./de.js";
import { en, type Words } from "./en.js";
import { es } from "./es.js";
import { fr } from "./fr.js";
import { hi } from "./hi.js";
import { it } from "./it.js";
import { ja } from "./ja.js";
import { ko } from "./ko.js";
import { nl } from "./nl.js";
import { pl } from "./pl.js";
import { pt } from "./pt.js";
import { ru } from "./ru.js";
import { tr } from "./tr.js";
import { zh } from "./zh.js";

const LANGUAGES = new Map(Object.entries({ ar, de, en, es, fr, hi, it, ja, ko, nl, pl, pt, ru, tr, zh }));

/** In the page's language; English where there are none. */
export function studyWords(): { words: Words; language: string } {
  const [language] = document.documentElement.lang.toLowerCase().split(/[-_]/);
  const words = LANGUAGES.get(language);
  return words ? { words, language } : { words: en, language: "en" };
}

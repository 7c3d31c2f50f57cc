import { isSameLanguage, languageSectionOf } from "../../html/language.js";
import type { Entry } from "../entry.js";

export interface Languages {
  languageOf(entry: Entry): string | undefined;
  /** The path of its language section, such as `/docs/ja`. */
  sectionOf(entry: Entry): string | undefined;
}

/**
 * A folder named like a language is that language's section if its pages bear that out. All of them then go with it,
 * translated or not, so that a reader is never sent out of the section.
 */
export function surveyLanguages(entries: Entry[]): Languages {
  const candidate = ({ url }: Entry) => languageSectionOf(url.slice(url.indexOf("/", 8)).split("?", 1)[0]);
  const votes = new Map<string, { for: number; against: number }>();
  for (const entry of entries) {
    const section = candidate(entry);
    if (!section) continue;
    const { declaredLanguage, guessedLanguage } = entry.state.facts;
    const vote = votes.get(section.prefix) ?? { for: 0, against: 0 };
    if ([declaredLanguage, guessedLanguage].some((language) => isSameLanguage(language, section.language))) vote.for++;
    else if (declaredLanguage) vote.against++;
    votes.set(section.prefix, vote);
  }

  function section(entry: Entry) {
    const found = candidate(entry);
    const vote = found && votes.get(found.prefix);
    return found?.isCertain || (vote && vote.for > 0 && vote.for >= vote.against / 4) ? found : undefined;
  }

  return {
    sectionOf: (entry) => section(entry)?.prefix,
    languageOf(entry) {
      const { declaredLanguage, guessedLanguage } = entry.state.facts;
      const language = section(entry)?.language;
      if (!language) return declaredLanguage ?? guessedLanguage;
      return isSameLanguage(language, declaredLanguage) && !language.includes("-") ? declaredLanguage : language;
    },
  };
}

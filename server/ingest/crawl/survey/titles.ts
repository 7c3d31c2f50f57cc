import type { Entry } from "../entry.js";
import { createTally } from "./tally.js";

const SEPARATOR = /(\s+(?:[-–—|·•»«›~/]|::|--)\s+|\s*[|｜]\s*)/;
const MIN_SUFFIX_SHARE = 0.4;
const MIN_PREFIX_SHARE = 0.7;

/**
 * Gives each page its own title, without the site's name, which is whatever ends or opens many titles.
 *
 * @param groupsOf The whole site, then the parts of it that a page belongs to, each of which may have a name of its own.
 */
export function surveyTitles(entries: Entry[], groupsOf: (entry: Entry) => string[]): (entry: Entry) => string {
  const tally = createTally();
  for (const entry of entries) {
    const titles = entry.state.facts.titles ?? [];
    const splits = titles.map((title) => title.split(SEPARATOR));
    const ends = new Set(splits.flatMap(suffixesOf));
    const starts = new Set(splits.flatMap((parts) => (parts.length > 1 ? parts[0] : [])));
    for (const title of titles) tally.add("whole", title);
    for (const group of groupsOf(entry)) {
      tally.add("pages", group);
      for (const end of ends) tally.add("end", group, end);
      for (const start of starts) tally.add("start", group, start);
    }
  }

  return (entry) => {
    const { titles = [], siteName } = entry.state.facts;
    const groups = groupsOf(entry);
    const isCommon = (place: string, text: string, share: number, within = groups) =>
      text === siteName ||
      within.some((group, level) => {
        const count = tally.count(place, group, text);
        return count >= (level === 0 ? 2 : 3) && count >= share * tally.count("pages", group);
      });
    const isEveryPages = (title: string) =>
      title === siteName || tally.count("whole", title) > Math.max(2, entries.length / 2);
    const title = titles.find((candidate) => !isEveryPages(candidate)) ?? titles[0] ?? entry.url;
    // The heading, where the title holds it whole, is never cut into.
    const heading = titles.length > 1 && title !== titles.at(-1) ? titles.at(-1) : undefined;
    const isSafe = (rest: string) =>
      !heading || !title.includes(heading) || isEveryPages(heading) || rest.includes(heading);

    const parts = title.split(SEPARATOR);
    const suffix = suffixesOf(parts).find(
      (end) => isCommon("end", end, MIN_SUFFIX_SHARE) && isSafe(title.slice(0, -end.length)),
    );
    if (suffix) return parts.slice(0, -suffix.split(SEPARATOR).length - 1).join("") || title;
    const rest = parts.slice(2).join("");
    return rest && isCommon("start", parts[0], MIN_PREFIX_SHARE, groups.slice(0, 1)) && isSafe(rest) ? rest : title;
  };
}

/** Longest first. `parts` holds the separators too, at its odd places. */
function suffixesOf(parts: string[]): string[] {
  return parts
    .flatMap((part, index) => (index > 0 && index % 2 === 0 && part ? parts.slice(index).join("") : []))
    .slice(-3);
}

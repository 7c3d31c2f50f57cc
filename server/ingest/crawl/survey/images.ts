import type { Entry } from "../entry.js";
import { createTally } from "./tally.js";

const MIN_SHARE = 0.25;
/** On a large site, a picture on this many pages is a default, however small their share. */
const MANY_PAGES = 25;

/** Gives each page the first of its images that is not a logo or default shared with many others. */
export function surveyImages(
  entries: Entry[],
  languageOf: (entry: Entry) => string | undefined,
): (entry: Entry) => string | undefined {
  const tally = createTally();
  for (const entry of entries) {
    const { kind, images = [], titles } = entry.state.facts;
    // Translations and copies share their pictures, and listings borrow them.
    const language = languageOf(entry);
    if (kind === "listing" || tally.count("seen", language, titles?.at(-1), images[0]) > 0) continue;
    tally.add("seen", language, titles?.at(-1), images[0]);
    tally.add("pages", language);
    for (const image of images) tally.add("image", language, image);
  }
  return (entry) => {
    const language = languageOf(entry);
    const pages = tally.count("pages", language);
    const most = pages === 2 ? 2 : Math.min(MANY_PAGES, Math.max(3, MIN_SHARE * pages));
    return entry.state.facts.images?.find((image) => tally.count("image", language, image) < most);
  };
}

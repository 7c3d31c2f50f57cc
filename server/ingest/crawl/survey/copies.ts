import { groupBy } from "../../../core/groups.js";
import type { Entry } from "../entry.js";
import { EMPTY_BIN, resemblance } from "../sketch.js";

export interface Looks {
  title: string;
  image?: string;
  language?: string;
}

const MIN_RESEMBLANCE = { sameTitle: 0.75, otherTitle: 0.85 };
const MAX_COMPARISONS = 20;
const BAND_LENGTH = 5;
const BANDS = 8;
/** Text that more pages than this share, under different titles, is a template that each of them fills in. */
const MAX_RETITLED = 3;

/** Maps each near-identical copy to its original. Pages in different languages or with different pictures are not copies. */
export function findCopies(entries: Entry[], looksOf: (entry: Entry) => Looks): Map<Entry, Entry> {
  const originals = new Map<Entry, Entry>();
  const pages = entries
    .toSorted(originalsFirst)
    .map((entry) => ({ entry, sketch: entry.state.facts.sketch, ...looksOf(entry) }));
  type Candidate = (typeof pages)[number];

  function match(group: Candidate[], least: number): void {
    const distinct: Candidate[] = [];
    for (const page of group.filter(({ entry }) => !originals.has(entry))) {
      const original = distinct.find(
        ({ image, sketch }) =>
          (!image || !page.image || image === page.image) && resemblance(sketch, page.sketch) >= least,
      );
      if (original) originals.set(page.entry, original.entry);
      else if (distinct.length < MAX_COMPARISONS) distinct.push(page);
    }
  }

  for (const group of groupsOf(pages, ({ title }) => title.toLowerCase())) match(group, MIN_RESEMBLANCE.sameTitle);

  // Sketches that agree almost everywhere agree in a whole band, which finds them without comparing all pairs.
  const long = pages.filter(({ entry, sketch }) => !originals.has(entry) && sketch && !sketch.includes(EMPTY_BIN));
  const templated = new Set<Candidate>();
  const suspects: Candidate[][] = [];
  for (let start = 0; start < BANDS * BAND_LENGTH; start += BAND_LENGTH) {
    for (const group of groupsOf(long, ({ sketch }) => sketch?.slice(start, start + BAND_LENGTH))) {
      if (group.length <= MAX_RETITLED) suspects.push(group);
      else for (const page of group) templated.add(page);
    }
  }
  for (const group of suspects)
    match(
      group.filter((page) => !templated.has(page)),
      MIN_RESEMBLANCE.otherTitle,
    );

  for (const [copy, original] of originals) originals.set(copy, originals.get(original) ?? original);
  return originals;
}

/** The groups of two or more pages in one language. */
function groupsOf<Page extends Looks>(pages: Page[], nameOf: (page: Page) => string | undefined): Page[][] {
  const groups = groupBy(pages, (page) => `${page.language} ${nameOf(page)}`);
  return [...groups.values()].filter((group) => group.length > 1);
}

/** The same on every crawl: a page in the sitemap, then one without a query, then the shortest address. */
function originalsFirst(a: Entry, b: Entry): number {
  return (
    Number(!a.state.sitemap) - Number(!b.state.sitemap) ||
    Number(a.key.includes("?")) - Number(b.key.includes("?")) ||
    a.key.length - b.key.length ||
    (a.key < b.key ? -1 : 1)
  );
}

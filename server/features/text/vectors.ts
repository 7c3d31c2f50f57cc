import { topIndices } from "../../core/arrays.js";
import type { PageId } from "../../core/page.js";
import type { WeightedRows } from "../../core/sparse-rows.js";
import { countOf, MAX_COUNT, type TermCounts, termOf } from "./term-counts.js";

/** A page's lighter terms add noise to a cosine, and time to every request. */
export const TERMS_PER_PAGE = 96;
/** Between the count and its logarithm, which lets a long page's stray rare words crowd out its subject. */
const COUNT_WEIGHTS = Array.from({ length: MAX_COUNT + 1 }, (_, count) => count ** 0.7);
/** Keeps a language with a handful of pages from making all its words look common. */
const PRIOR_PAGES = 10;

/**
 * Unit TF-IDF vectors, heaviest term first. A term's rarity is judged within the page's language as well as over the
 * site, or every small language's stop words would look rare.
 *
 * @param languages The pages of each language.
 */
export function buildVectors(
  pages: readonly (TermCounts | undefined)[],
  termCount: number,
  languages: readonly PageId[][],
): { vectors: WeightedRows; dimensions: number } {
  const onSite = new Uint32Array(termCount);
  for (const terms of pages) for (const entry of terms ?? []) onSite[termOf(entry)]++;
  const pageCount = pages.filter(Boolean).length;

  // A term on one page matches nothing, so it gets no dimension.
  let dimensions = 0;
  const dimensionOf = Int32Array.from(onSite, (count) => (count > 1 ? dimensions++ : -1));
  const offsets = new Uint32Array(pages.length + 1);
  for (let page = 0; page < pages.length; page++) {
    const shared = pages[page]?.reduce((count, entry) => count + Number(onSite[termOf(entry)] > 1), 0) ?? 0;
    offsets[page + 1] = offsets[page] + Math.min(shared, TERMS_PER_PAGE);
  }
  const columns = new Int32Array(offsets[pages.length]);
  const weights = new Float32Array(columns.length);

  const inLanguage = new Uint32Array(termCount);
  for (const group of languages) {
    inLanguage.fill(0);
    for (const page of group) for (const entry of pages[page] ?? []) inLanguage[termOf(entry)]++;
    for (const page of group) {
      const terms = pages[page] ?? new Uint32Array();
      const raw: number[] = [];
      for (const entry of terms) {
        const term = termOf(entry);
        const share = Math.max(onSite[term] / (pageCount + 1), inLanguage[term] / (group.length + PRIOR_PAGES));
        raw.push(onSite[term] > 1 ? COUNT_WEIGHTS[countOf(entry)] * -Math.log(share) : Number.NaN);
      }
      const kept = topIndices(raw, TERMS_PER_PAGE);
      const length = Math.sqrt(kept.reduce((sum, index) => sum + raw[index] ** 2, 0));
      kept.forEach((index, place) => {
        columns[offsets[page] + place] = dimensionOf[termOf(terms[index])];
        weights[offsets[page] + place] = raw[index] / length;
      });
    }
  }
  return { vectors: { offsets, columns, weights }, dimensions };
}

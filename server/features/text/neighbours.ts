import { topIndices } from "../../core/arrays.js";
import { giveWay } from "../../core/give-way.js";
import type { PageId } from "../../core/page.js";
import { packWeightedRows, rowLength, transpose, type WeightedRows } from "../../core/sparse-rows.js";
import { createCosine } from "./cosine.js";

const NEIGHBOURS = 24;
/** The index is pruned twice, which bounds the work per page whatever the site's size. */
const INDEXED_TERMS = 48;
const PAGES_PER_TERM = 128;
/** The best by the pruned index, whose exact cosine is then taken. */
const SHORTLIST = 64;

/** Pages that look for neighbours, and the pages that they may find. */
export interface Search {
  pages: readonly PageId[];
  among: readonly PageId[];
}

/** Each page's most similar pages with their cosines, best first. */
export function findNeighbours(vectors: WeightedRows, dimensions: number, searches: Iterable<Search>): WeightedRows {
  const size = vectors.offsets.length - 1;
  const cosine = createCosine(vectors, dimensions);
  const found = new Array<PageId[] | undefined>(size);
  const sums = new Float32Array(size);
  const met = new Int32Array(INDEXED_TERMS * PAGES_PER_TERM);
  const estimates = new Float32Array(met.length);

  for (const { pages, among } of searches) {
    const { offsets, columns, weights } = invert(vectors, dimensions, among);
    for (const page of pages) {
      giveWay();
      let count = 0;
      const first = vectors.offsets[page];
      for (let entry = first; entry < first + indexedLength(vectors, page); entry++) {
        const term = vectors.columns[entry];
        const weight = vectors.weights[entry];
        const end = Math.min(offsets[term + 1], offsets[term] + PAGES_PER_TERM);
        for (let posting = offsets[term]; posting < end; posting++) {
          const row = columns[posting];
          if (sums[row] === 0) met[count++] = row;
          sums[row] += weight * weights[posting];
        }
      }
      for (let index = 0; index < count; index++) {
        estimates[index] = among[met[index]] === page ? Number.NaN : sums[met[index]];
        sums[met[index]] = 0;
      }
      const shortlist = topIndices(estimates, SHORTLIST, count).map((index) => among[met[index]]);
      const cosines = shortlist.map((other) => cosine(page, other));
      found[page] = topIndices(cosines, NEIGHBOURS).map((index) => shortlist[index]);
    }
  }
  return packWeightedRows(found, cosine);
}

function indexedLength(vectors: WeightedRows, page: PageId): number {
  return Math.min(rowLength(vectors, page), INDEXED_TERMS);
}

/** For each term, the places in `pages` of those that hold it. A long row starts with its heaviest entries. */
function invert(vectors: WeightedRows, dimensions: number, pages: readonly PageId[]): WeightedRows {
  const offsets = new Uint32Array(pages.length + 1);
  for (const [row, page] of pages.entries()) offsets[row + 1] = offsets[row] + indexedLength(vectors, page);
  const columns = new Int32Array(offsets[pages.length]);
  const weights = new Float32Array(columns.length);
  for (const [row, page] of pages.entries()) {
    const first = vectors.offsets[page];
    const end = first + indexedLength(vectors, page);
    columns.set(vectors.columns.subarray(first, end), offsets[row]);
    weights.set(vectors.weights.subarray(first, end), offsets[row]);
  }
  const index = transpose({ offsets, columns, weights }, dimensions);
  for (let term = 0; term < dimensions; term++) {
    if (rowLength(index, term) <= PAGES_PER_TERM) continue;
    const first = index.offsets[term];
    const best = topIndices(index.weights.subarray(first, index.offsets[term + 1]), PAGES_PER_TERM);
    for (const list of [index.columns, index.weights]) {
      list.set(
        best.map((place) => list[first + place]),
        first,
      );
    }
  }
  return index;
}

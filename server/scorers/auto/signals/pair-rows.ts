import { topIndices } from "../../../core/arrays.js";
import type { PageId } from "../../../core/page.js";
import { ENTRY, MAX_ENTRIES, type Pairs } from "../../../model/traffic/pairs.js";
import type { Sheet } from "../sheet.js";

const counts = new Float32Array(MAX_ENTRIES);

export function hasRow(pairs: Pairs, page: PageId): boolean {
  return page >= 0 && page < pairs.length.length && pairs.length[page] > 0;
}

/** The pages in a row with the most of one count, and those counts. */
export function strongest(
  pairs: Pairs,
  page: PageId,
  count: number,
  wanted: number,
): { page: PageId; count: number }[] {
  if (!hasRow(pairs, page)) return [];
  const { cells } = pairs;
  const start = pairs.start[page];
  const size = pairs.length[page] / ENTRY;
  for (let place = 0; place < size; place++) counts[place] = cells[start + place * ENTRY + count];
  return topIndices(counts, wanted, size)
    .filter((place) => counts[place] > 0)
    .map((place) => ({ page: cells[start + place * ENTRY] | 0, count: counts[place] }));
}

/** Adds one count of a page's row, times `weight`, to a feature. */
export function addRow(sheet: Sheet, feature: number, pairs: Pairs, page: PageId, count: number, weight: number): void {
  if (!hasRow(pairs, page)) return;
  const column = sheet.column(feature);
  const { values, slots } = sheet;
  const { cells } = pairs;
  for (let entry = pairs.start[page], end = entry + pairs.length[page]; entry < end; entry += ENTRY) {
    const slot = slots[cells[entry] | 0];
    if (slot !== 0) values[column + slot] += weight * cells[entry + count];
  }
}

type Three = readonly [number, number, number];

/** Adds all three counts of a page's row in one pass, each with its own feature and weight. */
export function addWholeRow(sheet: Sheet, features: Three, pairs: Pairs, page: PageId, weights: Three): void {
  if (!hasRow(pairs, page)) return;
  const [first, second, third] = [sheet.column(features[0]), sheet.column(features[1]), sheet.column(features[2])];
  const { values, slots } = sheet;
  const { cells } = pairs;
  for (let entry = pairs.start[page], end = entry + pairs.length[page]; entry < end; entry += ENTRY) {
    const slot = slots[cells[entry] | 0];
    if (slot === 0) continue;
    values[first + slot] += weights[0] * cells[entry + 1];
    values[second + slot] += weights[1] * cells[entry + 2];
    values[third + slot] += weights[2] * cells[entry + 3];
  }
}

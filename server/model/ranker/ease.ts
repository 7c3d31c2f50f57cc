import { topIndices } from "../../core/arrays.js";
import { invert } from "../taste/algebra/invert.js";
import type { TrafficData } from "../traffic/traffic.js";
import { oldestWalk, walkStart } from "../traffic/walks.js";

/** Weights from page to page, among the pages that most visits hold. */
export interface Ease {
  pages: Int32Array;
  /** For each page number its place in `pages`, or -1. */
  places: Int16Array;
  /** A row for each page that was read, a column for each that it predicts. */
  weights: Float32Array;
}

/** The fit takes the cube of this, and runs several times in a training. */
export const EASE_PAGES = 400;

/** EASE (Steck, 2019): a ridge regression of each page on all the others in a visit, B = I - P / diag(P), P = (XᵀX + λI)⁻¹. */
export function fitEase({ walks, pageCount }: TrafficData): Ease {
  const { cells } = walks;
  const holders = new Float32Array(pageCount);
  for (let walk = oldestWalk(walks); walk < walks.count; walk++) {
    const start = walkStart(walk);
    for (let cell = start + 1; cell <= start + cells[start]; cell++) holders[cells[cell]]++;
  }
  const pages = Int32Array.from(topIndices(holders, EASE_PAGES)).filter((page) => holders[page] > 0);
  const places = new Int16Array(pageCount).fill(-1);
  for (const [place, page] of pages.entries()) places[page] = place;

  const size = pages.length;
  const gram = new Float64Array(size * size);
  for (let walk = oldestWalk(walks); walk < walks.count; walk++) {
    const start = walkStart(walk);
    const held: number[] = [];
    for (let cell = start + 1; cell <= start + cells[start]; cell++) {
      const place = places[cells[cell]];
      if (place >= 0 && !held.includes(place)) held.push(place);
    }
    for (const row of held) for (const column of held) gram[row * size + column]++;
  }
  const ridge = 20 + 0.7 * Math.sqrt(walks.count - oldestWalk(walks));
  for (let place = 0; place < size; place++) gram[place * size + place] += ridge;
  invert(gram, size);

  const weights = new Float32Array(size * size);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      if (row !== column) weights[row * size + column] = -gram[row * size + column] / gram[column * size + column];
    }
  }
  return { pages, places, weights };
}

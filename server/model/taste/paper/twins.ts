import { withRoom } from "../../../core/arrays.js";
import { clamp } from "../../../core/numbers.js";
import { columnCount, packRows, rowLength, type WeightedRows } from "../../../core/sparse-rows.js";
import type { ContentMeasure } from "./measures.js";
import type { Peers } from "./pearson.js";

/** For finding one measure's neighbours, in the units of its cost. */
const MAX_WORK = 150_000_000;
/** Artificial ratings for one measure. */
const MAX_ARTIFICIAL = 1_000_000;
const MAX_NEIGHBOURS = 128;
/** Below this, a distance is rounding error. */
const SAME = 1e-6;

/**
 * For each rated page, its nearest pages, nearest first, weighted by their distances. All within θ would make a
 * pages × pages matrix, so the lists are bounded, and on a large site only the most rated pages have one.
 */
export function nearestPages(measure: ContentMeasure, { byPage }: Peers, pageCount: number): WeightedRows {
  if (byPage.columns.length === 0) return { ...packRows([]), weights: new Float32Array(0) };
  const all = Int32Array.from({ length: pageCount }, (_, page) => page).filter(measure.has);
  const sources = all
    .filter((page) => rowLength(byPage, page) > 0)
    .sort((a, b) => rowLength(byPage, b) - rowLength(byPage, a))
    .subarray(0, MAX_WORK / (all.length * measure.cost + 1));
  const count = clamp(Math.floor(MAX_ARTIFICIAL / byPage.columns.length), 1, MAX_NEIGHBOURS);
  const pages: number[][] = [];
  const distances: number[][] = [];
  const distancesTo = measure.against(all);
  for (const source of sources) {
    const found = distancesTo(source);
    const nearest = nearestPlaces(found, count + 1, measure.farthest)
      .filter((place) => all[place] !== source)
      .slice(0, count);
    pages[source] = nearest.map((place) => all[place]);
    distances[source] = nearest.map((place) => (found[place] < SAME ? 0 : found[place]));
  }
  return { ...packRows(pages), weights: Float32Array.from(distances.flat()) };
}

/** Few distances come near the least, so only those below the running bound are ranked. */
function nearestPlaces(distances: Float32Array, count: number, farthest: number): number[] {
  const best = (places: number[]) => places.sort((a, b) => distances[a] - distances[b]).slice(0, count);
  let places: number[] = [];
  let bound = farthest;
  for (let place = 0; place < distances.length; place++) {
    if (distances[place] >= bound || places.push(place) < 2 * count) continue;
    places = best(places);
    bound = distances[places[count - 1]];
  }
  return best(places);
}

/**
 * Kohrs and Merialdo, section 3.2.6: each visitor's twin has their ratings, and for a page that they have not rated,
 * the mean of their ratings within `theta` of it.
 */
export function twinsOf(ratings: WeightedRows, neighbours: WeightedRows, theta: number): WeightedRows {
  const pageCount = Math.max(columnCount(ratings), columnCount(neighbours));
  const offsets = new Uint32Array(ratings.offsets.length);
  let columns = new Int32Array(0);
  let weights = new Float32Array(0);
  const sums = new Float64Array(pageCount);
  const counts = new Float64Array(pageCount);
  for (let row = 0; row + 1 < offsets.length; row++) {
    const [first, last] = [ratings.offsets[row], ratings.offsets[row + 1]];
    const pages = Array.from(ratings.columns.subarray(first, last));
    // A rated page counts as reached already, so that it is not listed again.
    for (const page of pages) counts[page] = 1;
    for (let entry = first; entry < last; entry++) {
      const page = ratings.columns[entry];
      if (page + 1 >= neighbours.offsets.length) continue;
      for (
        let at = neighbours.offsets[page];
        at < neighbours.offsets[page + 1] && neighbours.weights[at] <= theta;
        at++
      ) {
        const other = neighbours.columns[at];
        if (counts[other]++ === 0) pages.push(other);
        sums[other] += ratings.weights[entry];
      }
    }
    offsets[row + 1] = offsets[row] + pages.length;
    columns = withRoom(columns, offsets[row + 1]);
    weights = withRoom(weights, offsets[row + 1]);
    for (let place = 0; place < pages.length; place++) {
      const page = pages[place];
      columns[offsets[row] + place] = page;
      weights[offsets[row] + place] = place < last - first ? ratings.weights[first + place] : sums[page] / counts[page];
      sums[page] = counts[page] = 0;
    }
  }
  const size = offsets[offsets.length - 1];
  return { offsets, columns: columns.subarray(0, size), weights: weights.subarray(0, size) };
}

import { clamp } from "../../core/numbers.js";
import { type Random, shuffle } from "../../core/random.js";
import type { WeightedRows } from "../../core/sparse-rows.js";
import type { ContentMeasure } from "../../model/taste/paper/measures.js";
import { ratedIn } from "../../model/taste/rating-table.js";
import type { MeasureResult } from "./report.js";

const BANDS = 10;
const MAX_VISITORS = 500;
/** Pairs grow with the square of a visitor's ratings, so without a bound the heaviest raters would be all there is. */
const MAX_PAGES = 40;

/** The paper's figure 3: do pages that are alike get like ratings from one visitor? */
export function distanceAgainstRating(
  measure: ContentMeasure,
  ratings: WeightedRows,
  random: Random,
): MeasureResult["distances"] {
  const sample = (count: number, most: number) => shuffle([...new Array(count).keys()], random).slice(0, most);
  const pairs = new Float64Array(BANDS);
  const sums = new Float64Array(BANDS);
  const width = measure.farthest / BANDS;
  for (const row of sample(ratings.offsets.length - 1, MAX_VISITORS)) {
    const rated = ratedIn(ratings, row);
    const places = sample(rated.pages.length, MAX_PAGES).filter((place) => measure.has(rated.pages[place]));
    const distancesTo = measure.against(Int32Array.from(places, (place) => rated.pages[place]));
    for (const [index, place] of places.entries()) {
      const distances = distancesTo(rated.pages[place]);
      for (let other = 0; other < index; other++) {
        const band = clamp(Math.floor(distances[other] / width), 0, BANDS - 1);
        pairs[band]++;
        sums[band] += Math.abs(rated.ratings[place] - rated.ratings[places[other]]);
      }
    }
  }
  return Array.from(pairs, (count, band) => ({
    from: (band * measure.farthest) / BANDS,
    to: ((band + 1) * measure.farthest) / BANDS,
    pairs: count,
    ratingDifference: sums[band] / count,
  })).filter((band) => band.pairs > 0);
}

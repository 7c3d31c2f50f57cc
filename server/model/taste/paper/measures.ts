import type { PageId } from "../../../core/page.js";
import { type Random, randomBelow } from "../../../core/random.js";
import { packRows, rowLength, rowOf, transpose, weightsOf } from "../../../core/sparse-rows.js";
import { HISTOGRAMS, histogramDistance } from "../../../features/image/image-features.js";
import type { FeatureGroup } from "../auto/feature-space.js";
import type { Looks } from "../looks.js";
import type { PageFeatures } from "../page-features.js";

/** A distance between pages. Each one gives a grouped predictor, a term of `combined` and twins for `extended`. */
export interface ContentMeasure {
  name: string;
  /** The pages that it can measure. */
  has(page: PageId): boolean;
  /** The distance of two pages with nothing in common. */
  farthest: number;
  /** Where the near and middle groups end. Without them, the site's own distances decide. */
  cuts?: [number, number];
  /** The work of one distance, in rough units. */
  cost: number;
  /** Distances from a page that it has to each of `others`; NaN where it lacks the other. Each call reuses the array. */
  against(others: Int32Array): (page: PageId) => Float32Array;
}

/** The measures that a site's pages bear. A further one is a further line here. */
export function contentMeasures({ looks, text, labels, pageCount }: PageFeatures): ContentMeasure[] {
  return [
    histogramMeasure("color", looks),
    histogramMeasure("texture", looks),
    cosineMeasure(text, pageCount),
    cosineMeasure(labels.categories, pageCount),
  ].filter((measure) => measure !== undefined);
}

function histogramMeasure(name: keyof typeof HISTOGRAMS, { imageOf, histograms }: Looks): ContentMeasure | undefined {
  if (histograms.length === 0) return undefined;
  const has = (page: PageId) => imageOf[page] >= 0;
  return {
    name,
    has,
    farthest: 2,
    cuts: [1, 1.5],
    cost: HISTOGRAMS[name].bins / 4,
    against(others) {
      const distances = new Float32Array(others.length).fill(Number.NaN);
      return (page) => {
        for (const [place, other] of others.entries()) {
          if (has(other))
            distances[place] = histogramDistance(histograms, imageOf[page], imageOf[other], HISTOGRAMS[name]);
        }
        return distances;
      };
    },
  };
}

/** One less the cosine, through an inverted index of the others. */
function cosineMeasure({ name, rows, width }: FeatureGroup, pageCount: number): ContentMeasure | undefined {
  if (rows.columns.length === 0) return undefined;
  const has = (page: PageId) => page >= 0 && rowLength(rows, page) > 0;
  return {
    name,
    has,
    farthest: 1,
    cost: 3 + rows.columns.length / pageCount / 10,
    against(others) {
      const chosen = packRows(Array.from(others, (other) => rowOf(rows, other)));
      const values = new Float32Array(chosen.columns.length);
      for (const [place, other] of others.entries()) values.set(weightsOf(rows, other), chosen.offsets[place]);
      const { offsets, columns, weights } = transpose({ ...chosen, weights: values }, width);
      const unrelated = Float32Array.from(others, (other) => (has(other) ? 1 : Number.NaN));
      const distances = unrelated.slice();
      return (page) => {
        distances.set(unrelated);
        for (let entry = rows.offsets[page]; entry < rows.offsets[page + 1]; entry++) {
          const term = rows.columns[entry];
          const weight = rows.weights[entry];
          for (let at = offsets[term]; at < offsets[term + 1]; at++) distances[columns[at]] -= weight * weights[at];
        }
        return distances;
      };
    },
  };
}

const SAMPLED_PAGES = 200;
const CUT_QUANTILES = [0.1, 0.5];

/** Most pairs of texts share no word, so the quantiles are those of the pairs that share something. */
export function cutsOf(measure: ContentMeasure, pageCount: number, random: Random): [number, number] {
  if (measure.cuts) return measure.cuts;
  const sample = Int32Array.from({ length: Math.min(pageCount, SAMPLED_PAGES) }, (_, page) =>
    pageCount > SAMPLED_PAGES ? randomBelow(pageCount, random) : page,
  ).filter(measure.has);
  const distancesTo = measure.against(sample);
  const distances = Array.from(sample).flatMap((page) => [
    ...distancesTo(page).filter((distance, place) => sample[place] !== page && distance < measure.farthest),
  ]);
  const [near, middle] = quantiles(Float32Array.from(distances), CUT_QUANTILES);
  // A group leaves out its upper end, and many pairs may lie right on a quantile.
  const above = (cut: number | undefined) => Math.min(measure.farthest, (cut ?? measure.farthest) + 1e-6);
  return [above(near), above(middle)];
}

/** None for no values. */
export function quantiles(values: Float32Array, shares: readonly number[]): number[] {
  const sorted = values.toSorted();
  return sorted.length === 0 ? [] : shares.map((share) => sorted[Math.floor(share * (sorted.length - 1))]);
}

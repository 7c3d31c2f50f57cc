import { clamp, meanOf, sumOf } from "../../../core/numbers.js";
import type { Random } from "../../../core/random.js";
import { columnCount, transpose, type WeightedRows } from "../../../core/sparse-rows.js";
import { denseRows, dot } from "../algebra/vectors.js";
import { contentGroups, type PageFeatures } from "../page-features.js";
import { NEUTRAL_RATING } from "../rating-table.js";
import { choiceGroups } from "./audience.js";
import { type Factors, factorize, membersWithRatings } from "./factorize.js";
import { createFeatureSpace, type FeatureGroup } from "./feature-space.js";
import { type Habits, habitsOf } from "./steps.js";

/** What all visitors' ratings together say of the pages. */
export interface Crowd {
  /** The average visitor's rating of a page of which nothing is known. */
  mean: number;
  /** For each page, how far above that they would put it. */
  biases: Float32Array;
  /** For each page, from 0 to 1: how much a rating of it tells about the rater. It is less where the page is little known. */
  precisions: Float32Array;
  noise: number;
  raters: number;
  groups: FeatureGroup[];
  habits: Habits;
}

const NO_CROWD: Crowd = {
  mean: NEUTRAL_RATING,
  biases: new Float32Array(0),
  precisions: new Float32Array(0),
  noise: 4,
  raters: 0,
  groups: [],
  habits: habitsOf([]),
};

/** With fewer raters than this, what looks like a latent factor is one person's taste. */
const MIN_RATERS_FOR_FACTORS = 10;
const RANKS = { least: 12, most: 20 };

export function learnCrowd(ratings: WeightedRows, features: PageFeatures, random: Random): Crowd {
  const count = ratings.columns.length;
  if (count === 0) return structuredClone(NO_CROWD);
  const pageCount = Math.max(columnCount(ratings), features.pageCount);
  const mean = (sumOf(ratings.weights) + NEUTRAL_RATING) / (count + 1);
  const byPage = transpose(ratings, pageCount);
  const isCrowd = ratings.offsets.length > MIN_RATERS_FOR_FACTORS;
  const content = contentGroups(features);
  const choices = isCrowd ? choiceGroups(ratings, byPage, createFeatureSpace(content), random) : [];
  // The more ratings a page has, the more factors they can tell apart.
  const rank = isCrowd
    ? clamp(Math.round(Math.sqrt(count / new Set(ratings.columns).size)), RANKS.least, RANKS.most)
    : 0;
  const centred = { ...ratings, weights: ratings.weights.map((rating) => rating - mean) };
  const space = createFeatureSpace([...choices, ...content]);
  const crowd = summarize(factorize(centred, pageCount, rank, space, random), pageCount);
  return {
    ...crowd,
    mean: mean + crowd.mean,
    groups: isCrowd ? [...choices, ...crowd.groups] : [],
    habits: habitsOf(ratings.weights),
  };
}

/** The visitors' own factors are dropped: each is worked out afresh, from their ratings of that moment. */
function summarize({ visitors, pages, noise }: Factors, pageCount: number): Omit<Crowd, "habits"> {
  const { size } = pages;
  const raters = Array.from(membersWithRatings(visitors));
  const average = visitors.priorVariances.map((_, index) =>
    meanOf(raters.map((row) => visitors.means[row * size + index])),
  );
  const mean = average[0];
  const spreads = visitors.priorVariances.map((variance) => variance / noise);
  // A page's bias counts once for everyone.
  average[0] = 1;
  spreads[0] = 1 / noise;
  const of = (values: Float64Array, page: number) => values.subarray(page * size, (page + 1) * size);
  const biases = Float32Array.from({ length: pageCount }, (_, page) => dot(average, of(pages.means, page)));
  const precisions = biases.map((_, page) => 1 / (1 + dot(spreads, of(pages.variances, page))));
  const factors = denseRows(pageCount, size - 1, (page) =>
    of(pages.means, page)
      .map((value, index) => value * Math.sqrt(spreads[index]))
      .subarray(1),
  );
  const groups = [
    { name: "agreement", width: 1, rows: denseRows(pageCount, 1, (page) => [biases[page] / Math.sqrt(noise)]) },
    { name: "factors", width: size - 1, rows: factors },
  ];
  return { mean, biases, precisions, noise, raters: raters.length, groups };
}

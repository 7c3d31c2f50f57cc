import { meanOf } from "../../../core/numbers.js";
import type { Random } from "../../../core/random.js";
import { rowLength, transpose, type WeightedRows, weightsOf } from "../../../core/sparse-rows.js";
import { principalAxes } from "../algebra/principal-axes.js";
import { solveRidge } from "../algebra/ridge.js";
import { dot, multiply, multiplyTransposed } from "../algebra/vectors.js";
import { createSide, type FactorSide, updateSide } from "./factor-side.js";
import type { FeatureSpace } from "./feature-space.js";

export interface Factors {
  visitors: FactorSide;
  pages: FactorSide;
  /** The variance of a rating around the model's prediction. */
  noise: number;
}

const PASSES = 8;
const PASSES_PER_REGRESSION = 2;
const REGRESSION_STEPS = 4;
/** The prior variance of a feature's weight, where that of a page's own departure from its features is 1. */
const FEATURE_VARIANCE = 0.25;
/** Variances start from these, and hold to them as firmly as this many observations would. */
const START = { noise: 3, visitorBias: 1, pageBias: 0.5, visitorFactor: 0.3, pageFactor: 0.1, observations: 5 };

/**
 * Biases and latent factors, whose variances are estimated along with them, so that factors that the ratings do not
 * support shrink away. A page's prior is a regression on its features: with few ratings, it is like the pages it resembles.
 *
 * @param byVisitor Ratings less the site's mean.
 */
export function factorize(
  byVisitor: WeightedRows,
  pageCount: number,
  rank: number,
  space: FeatureSpace,
  random: Random,
): Factors {
  const priors = (bias: number, factor: number) => new Float64Array(rank + 1).fill(factor).fill(bias, 0, 1);
  const visitors = createSide(byVisitor, priors(START.visitorBias, START.visitorFactor));
  const start = startingFactors(byVisitor, pageCount, rank, random);
  const pages = createSide(transpose(byVisitor, pageCount), priors(START.pageBias, START.pageFactor), start);
  const regression = createRegression(pages, space);
  let noise = START.noise;
  for (let pass = 1; pass <= PASSES; pass++) {
    updateSide(visitors, pages, noise);
    updatePriorVariances(visitors, priors(START.visitorBias, START.visitorFactor));
    noise = shrunk(updateSide(pages, visitors, noise), byVisitor.columns.length, START.noise);
    updatePriorVariances(pages, priors(START.pageBias, START.pageFactor), regression.energies);
    if (pass % PASSES_PER_REGRESSION === 0 && pass < PASSES) regression.update();
  }
  regression.fillUnrated();
  return { visitors, pages, noise };
}

/** The principal components of the ratings, less each visitor's mean: a random start takes many more passes. */
function startingFactors(byVisitor: WeightedRows, pageCount: number, rank: number, random: Random): Float64Array {
  const centred = { ...byVisitor, weights: byVisitor.weights.slice() };
  const counts = new Float64Array(pageCount);
  for (const page of centred.columns) counts[page]++;
  for (let visitor = 0; visitor + 1 < centred.offsets.length; visitor++) {
    const mean = meanOf(weightsOf(centred, visitor));
    for (let at = centred.offsets[visitor]; at < centred.offsets[visitor + 1]; at++) {
      centred.weights[at] = (centred.weights[at] - mean) / Math.sqrt(counts[centred.columns[at]] + 10);
    }
  }
  const means = new Float64Array(pageCount * (rank + 1));
  for (const [index, axis] of principalAxes(centred, pageCount, rank, random).entries()) {
    const squares = axis.map((value) => value * value);
    const scale = Math.sqrt((START.pageFactor * centred.columns.length) / dot(counts, squares));
    for (let page = 0; page < pageCount; page++) means[page * (rank + 1) + index + 1] = scale * axis[page];
  }
  return means;
}

function updatePriorVariances(side: FactorSide, start: Float64Array, energies?: Float64Array): void {
  const { size, means, priorMeans, variances } = side;
  const members = membersWithRatings(side);
  for (let index = 0; index < size; index++) {
    let sum = energies?.[index] ?? 0;
    for (const member of members) {
      const at = member * size + index;
      sum += (means[at] - priorMeans[at]) ** 2 + variances[at];
    }
    side.priorVariances[index] = shrunk(sum, members.length, start[index]);
  }
}

function createRegression(pages: FactorSide, space: FeatureSpace) {
  const { size, means, priorMeans, variances, priorVariances } = pages;
  const rated = membersWithRatings(pages);
  const { rows, features } = space.design(rated);
  const featureVariances = new Float64Array(features.length).fill(FEATURE_VARIANCE);
  const weights: Float64Array[] = Array.from({ length: size }, () => new Float64Array(features.length));
  /** The part of the pages' spread that the weights took over. Left out, the variances would collapse. */
  const energies = new Float64Array(size);

  function regress(index: number): void {
    const precisions = new Float64Array(rated.length);
    const evidence = new Float64Array(rated.length);
    for (const [row, page] of rated.entries()) {
      const at = page * size + index;
      // What the page's own ratings say, with the prior that they were mixed with taken out again.
      precisions[row] = Math.max(0, 1 - variances[at] / priorVariances[index]);
      evidence[row] = means[at] - (1 - precisions[row]) * priorMeans[at];
    }
    const right = multiplyTransposed(rows, evidence, features.length);
    const ridge = { rows, precisions, variances: featureVariances };
    weights[index] = solveRidge(ridge, right, REGRESSION_STEPS, weights[index]);
    energies[index] = dot(weights[index], weights[index]) / FEATURE_VARIANCE;
    for (const [row, mean] of multiply(rows, weights[index]).entries()) priorMeans[rated[row] * size + index] = mean;
  }

  function fillUnrated(): void {
    const unrated = membersWithRatings(pages, false);
    for (let index = 0; index < size; index++) {
      for (const [row, mean] of space.score(features, weights[index], unrated).entries()) {
        means[unrated[row] * size + index] = mean;
        variances[unrated[row] * size + index] = priorVariances[index];
      }
    }
  }

  return { energies, fillUnrated, update: () => weights.forEach((_, index) => void regress(index)) };
}

export function membersWithRatings({ ratings }: FactorSide, has = true): Int32Array {
  const all = Int32Array.from({ length: ratings.offsets.length - 1 }, (_, member) => member);
  return all.filter((member) => rowLength(ratings, member) > 0 === has);
}

function shrunk(sum: number, count: number, start: number): number {
  return (sum + START.observations * start) / (count + START.observations);
}

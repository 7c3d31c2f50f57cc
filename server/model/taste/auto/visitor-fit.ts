import { clamp, sumOf } from "../../../core/numbers.js";
import type { PageId } from "../../../core/page.js";
import { columnEnergies, type Ridge, solveRidge } from "../algebra/ridge.js";
import { dot, multiplyTransposed } from "../algebra/vectors.js";
import type { Rated } from "../rating-table.js";
import type { Crowd } from "./crowd.js";
import type { Design, FeatureSpace } from "./feature-space.js";
import { type Hints, NO_HINTS } from "./reading.js";

/** The regression of one visitor's departures from the crowd on the pages' features. */
export interface Problem extends Design {
  precisions: Float64Array;
  targets: Float64Array;
  /** XᵀP·targets */
  right: Float64Array;
}

export interface VisitorFit {
  /** For each column of the problem. */
  weights: Float64Array;
  /** For each feature group, how much it matters to this visitor. */
  variances: Float64Array;
}

/** Entries of the design that one solution may visit, which bounds a heavy rater's wait. */
const WORK = 700_000;
const STEPS = { least: 8, most: 40 };
/** With more ratings than this, the weights no longer depend on their priors enough to pay for a second solution. */
const MAX_ADAPTED_ROWS = 300;
const PAIRS_OF_SITE_NOISE = 10;

export function poseProblem(space: FeatureSpace, crowd: Crowd, rated: Rated, hints: Hints = NO_HINTS): Problem {
  const count = rated.pages.length;
  const pages = new Int32Array(count + hints.pages.length);
  pages.set(rated.pages);
  pages.set(hints.pages, count);
  const precisions = new Float64Array(pages.length);
  const targets = new Float64Array(pages.length);
  for (let row = 0; row < pages.length; row++) {
    const deviation = row < count ? rated.ratings[row] - crowd.mean : hints.deviations[row - count];
    targets[row] = deviation - (crowd.biases[pages[row]] ?? 0);
    precisions[row] = (crowd.precisions[pages[row]] ?? 1) * (row < count ? 1 : hints.precision);
  }
  // Reading times tell which pages a visitor prefers, but not how generously they rate.
  const design = space.design(pages, count);
  const weighted = targets.map((target, row) => target * precisions[row]);
  return { ...design, precisions, targets, right: multiplyTransposed(design.rows, weighted, design.features.length) };
}

export function ridgeOf({ rows, precisions, groups }: Problem, groupVariances: Float64Array): Ridge {
  const variances = new Float64Array(groups.length);
  for (let column = 0; column < groups.length; column++) variances[column] = groupVariances[groups[column]];
  return { rows, precisions, variances };
}

export function solve(ridge: Ridge, right: Float64Array, start?: Float64Array): Float64Array {
  return solveRidge(ridge, right, clamp(WORK / (ridge.rows.columns.length + 1), STEPS.least, STEPS.most), start);
}

/** @param individuality How readily a visitor's group variances leave the site's; at 0, never. */
export function fitVisitor(problem: Problem, site: Float64Array, individuality: number, noise: number): VisitorFit {
  const ridge = ridgeOf(problem, site);
  const weights = solve(ridge, problem.right);
  const count = problem.targets.length;
  if (individuality === 0 || count < 2 || count > MAX_ADAPTED_ROWS) return { weights, variances: site };

  // MacKay's evidence update: a group grows if its weights came out larger than its share of the data would make them.
  const { precisions, targets, right, groups } = problem;
  const unexplained = targets.reduce((sum, y, row) => sum + precisions[row] * y * y, 0) - dot(weights, right);
  const ownNoise = (unexplained + PAIRS_OF_SITE_NOISE * noise) / (count + PAIRS_OF_SITE_NOISE);
  const found = new Float64Array(site.length);
  for (let column = 0; column < groups.length; column++) {
    found[groups[column]] += weights[column] ** 2 / (ridge.variances[column] * ownNoise);
  }
  const expected = degreesOfFreedom(problem, ridge, site.length);
  const variances = site.map((variance, group) =>
    group === 0
      ? variance
      : variance * ((1 + individuality * found[group]) / (1 + individuality * expected[group])) ** 2,
  );
  return { weights: solve(ridgeOf(problem, variances), right, weights), variances };
}

/** How many of each group's weights the data determines, in the mean-field approximation, which inverts nothing. */
function degreesOfFreedom({ groups }: Problem, ridge: Ridge, groupCount: number): Float64Array {
  const { rows, precisions, variances } = ridge;
  const energies = columnEnergies(ridge);
  const sums = multiplyTransposed(rows, precisions, groups.length);
  const total = sumOf(precisions);
  // The level takes up whatever a feature has in common on all pages.
  const signals = energies.map((energy, column) => variances[column] * Math.max(0, energy - sums[column] ** 2 / total));
  const freedom = new Float64Array(groupCount);
  for (let round = 0, doubt = 1; round < 5; round++) {
    freedom.fill(0);
    for (let column = 1; column < groups.length; column++) {
      freedom[groups[column]] += signals[column] / (doubt + signals[column]);
    }
    doubt = 1 + (doubt * freedom.reduce((sum, share) => sum + share, 1)) / precisions.length;
  }
  return freedom;
}

/** Adds the crowd's view of each page to a visitor's departures from it. */
export function addCrowd({ mean, biases }: Crowd, pages: ArrayLike<PageId>, scores: Float64Array): Float64Array {
  for (let index = 0; index < pages.length; index++) {
    const page = pages[index];
    scores[index] += page >= 0 && page < biases.length ? mean + biases[page] : mean;
  }
  return scores;
}

import { HIGHEST_RATING, LOWEST_RATING } from "../rating-table.js";

/** The ratings that someone gives, in rising order, and the share of each. */
export interface Habits {
  steps: Float64Array;
  shares: Float64Array;
}

export interface StepSettings {
  /** From 0 to below 1: how far a prediction moves from the expected rating to the median one. */
  pull: number;
  /** The site's habits weigh as much as this many of a visitor's own ratings. */
  siteWeight: number;
}

/** Ratings closer together than a bin are one step. */
const BINS_PER_POINT = 10;
/** The logistic curve of this scale is within 0.01 of the normal distribution. */
const LOGISTIC_SCALE = 1.702;
const MARGIN = 0.5;

export function habitsOf(ratings: Iterable<number>, site?: Habits, siteWeight = 0): Habits {
  const counts = new Float64Array(HIGHEST_RATING * BINS_PER_POINT + 1);
  const sums = new Float64Array(counts.length);
  let total = 0;
  function add(rating: number, weight: number): void {
    const bin = Math.round(rating * BINS_PER_POINT);
    counts[bin] += weight;
    sums[bin] += weight * rating;
    total += weight;
  }
  for (const rating of ratings) add(rating, 1);
  for (const [index, step] of site?.steps.entries() ?? []) add(step, siteWeight * (site?.shares[index] ?? 0));
  const used = counts.filter((count) => count > 0);
  return {
    steps: sums.filter((_, bin) => counts[bin] > 0).map((sum, index) => sum / used[index]),
    shares: used.map((count) => count / total),
  };
}

/**
 * The guess with the least absolute error is the median, which is one of the steps that the visitor really gives.
 * Taking their ratings for a normal variable cut into those steps tells which. The result moves toward that step,
 * but rises strictly with the expected rating and stays inside the scale, so that no order is lost.
 */
export function createStepper({ steps, shares }: Habits, pull: number): (expected: number) => number {
  if (pull === 0 || steps.length === 0) return insideScale;
  const mean = steps.reduce((sum, step, index) => sum + shares[index] * step, 0);
  const variance = steps.reduce((sum, step, index) => sum + shares[index] * (step - mean) ** 2, 0);
  let below = 0;
  const cuts = shares.subarray(0, -1).map((share) => {
    below += share;
    return mean + (Math.sqrt(variance) * Math.log(below / (1 - below))) / LOGISTIC_SCALE;
  });
  return (expected) => {
    let step = 0;
    while (step < cuts.length && cuts[step] < expected) step++;
    return pull * steps[step] + (1 - pull) * insideScale(expected);
  };
}

/** Clamping would tie all that lies beyond an end, so the last half point at each end bends instead. */
function insideScale(rating: number): number {
  const high = rating - (HIGHEST_RATING - MARGIN);
  if (high > 0) return HIGHEST_RATING - MARGIN ** 2 / (MARGIN + high);
  const low = LOWEST_RATING + MARGIN - rating;
  return low > 0 ? LOWEST_RATING + MARGIN ** 2 / (MARGIN + low) : rating;
}

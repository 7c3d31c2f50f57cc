import { sumOf } from "../../../core/numbers.js";
import { MIN_HIDDEN } from "../held-out.js";

/** Several guesses at one rating, NaN where there is none. */
export interface MixtureCase {
  guesses: ArrayLike<number>;
  rating: number;
}

const FACTORS = [4, 2, 1.4, 1.15, 1.05];
const MAX_SWEEPS = 6;
/** A weight that starts at zero could never grow by a factor. */
const SEED_WEIGHT = 0.05;

/** The weighted mean of the guesses that are there; NaN if none is. */
export function mix(guesses: ArrayLike<number>, weights: readonly number[]): number {
  let sum = 0;
  let total = 0;
  for (let index = 0; index < weights.length; index++) {
    if (Number.isNaN(guesses[index])) continue;
    sum += weights[index] * guesses[index];
    total += weights[index];
  }
  return sum / total;
}

/**
 * The positive weights, summing to 1, with the least squared error; nothing with too few cases. Renormalising over
 * the guesses that are there makes the regression nonlinear, so it is solved by compass search.
 */
export function fitMixture(all: readonly MixtureCase[], start: readonly number[]): number[] | undefined {
  let weights = start.map((weight) => Math.max(weight, SEED_WEIGHT));
  const cases = all.filter(({ guesses }) => !Number.isNaN(mix(guesses, weights)));
  if (cases.length < MIN_HIDDEN) return undefined;
  const errorOf = (tried: number[]) =>
    cases.reduce((sum, { guesses, rating }) => sum + (mix(guesses, tried) - rating) ** 2, 0);
  let least = errorOf(weights);
  for (const factor of FACTORS) {
    for (let sweep = 0, before = Number.POSITIVE_INFINITY; sweep < MAX_SWEEPS && least < before; sweep++) {
      before = least;
      for (const index of start.keys()) {
        for (const change of [factor, 1 / factor]) {
          const tried = weights.with(index, weights[index] * change);
          const error = errorOf(tried);
          if (error < least * (1 - 1e-9)) [weights, least] = [tried, error];
        }
      }
    }
  }
  const total = sumOf(weights);
  return weights.map((weight) => weight / total);
}

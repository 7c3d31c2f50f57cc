import { groupBy } from "../../core/groups.js";
import { meanOf } from "../../core/numbers.js";
import type { PredictorResult } from "./report.js";

/** One predictor's guesses at one visitor's hidden ratings. */
export interface Outcome {
  visitor: string;
  predicted: ArrayLike<number>;
  actual: ArrayLike<number>;
}

const HISTOGRAM_BINS = 10;

export function summarize(name: string, outcomes: readonly Outcome[], corridorLength: number): PredictorResult {
  const errors = outcomes.flatMap(errorsOf);
  const counts = new Array<number>(HISTOGRAM_BINS).fill(0);
  for (const error of errors) counts[Math.min(HISTOGRAM_BINS - 1, Math.floor(error))]++;
  return {
    name,
    mae: meanOf(errors),
    standardError: standardError(outcomes),
    rmse: Math.sqrt(meanOf(errors.map((error) => error ** 2))),
    errorHistogram: counts.map((count) => count / errors.length),
    corridorQuality: corridorQuality(outcomes, corridorLength),
  };
}

export function errorsOf({ predicted, actual }: Outcome): number[] {
  return Array.from(actual, (rating, place) => Math.abs(predicted[place] - rating));
}

/** One visitor's errors go together, within a split and from one to the next. */
function standardError(outcomes: readonly Outcome[]): number | undefined {
  const byVisitor = groupBy(outcomes, ({ visitor }) => visitor);
  if (byVisitor.size < 2) return undefined;
  const means = Array.from(byVisitor.values(), (own) => meanOf(own.flatMap(errorsOf)));
  const mean = meanOf(means);
  return Math.sqrt(meanOf(means.map((own) => (own - mean) ** 2)) / (means.length - 1));
}

function corridorQuality(outcomes: readonly Outcome[], length: number): number | undefined {
  let gained = 0;
  let possible = 0;
  for (const { predicted, actual } of outcomes) {
    const chance = meanOf(actual);
    gained += meanOfFirst(predicted, actual, length) - chance;
    possible += meanOfFirst(actual, actual, length) - chance;
  }
  return possible > 1e-9 ? gained / possible : undefined;
}

/** Pages with equal keys could come in any order, so each counts as their mean. */
function meanOfFirst(keys: ArrayLike<number>, ratings: ArrayLike<number>, length: number): number {
  const first = Array.from(keys)
    .sort((a, b) => b - a)
    .slice(0, length);
  return meanOf(first.map((key) => meanOf(Array.from(ratings).filter((_, place) => keys[place] === key))));
}

import type { PageId } from "../../core/page.js";
import { type Random, shuffle } from "../../core/random.js";
import { rowLength, type WeightedRows } from "../../core/sparse-rows.js";
import { type Rated, ratedIn } from "./rating-table.js";

/** One visitor's ratings, some of them hidden from the model that is to predict them. */
export interface Trial {
  row: number;
  known: Rated;
  hidden: Rated;
}

export interface Split {
  /** The ratings without the hidden ones. Visitors keep their rows. */
  rest: WeightedRows;
  trials: Trial[];
}

export interface SplitRule {
  /** How many to hide of a visitor's ratings. */
  hide(count: number): number;
  maxVisitors: number;
}

/** What training sets aside for its own use. It takes in light raters too, since most visitors are. */
export const VALIDATION: SplitRule = { hide: (count) => Math.min(10, Math.round(count / 5)), maxVisitors: 2000 };

/** Fewer hidden ratings than this cannot tell settings apart. */
export const MIN_HIDDEN = 100;

export function holdOut(ratings: WeightedRows, { hide, maxVisitors }: SplitRule, random: Random): Split {
  const rows = Array.from({ length: ratings.offsets.length - 1 }, (_, row) => row);
  const chosen = shuffle(
    rows.filter((row) => hide(rowLength(ratings, row)) > 0),
    random,
  ).slice(0, maxVisitors);
  const isHidden = new Uint8Array(ratings.columns.length);
  for (const row of chosen) {
    const own = isHidden.subarray(ratings.offsets[row], ratings.offsets[row + 1]);
    shuffle(own.fill(1, 0, hide(own.length)), random);
  }
  const rest = filterRatings(ratings, (_row, _page, entry) => !isHidden[entry]);
  const aside = filterRatings(ratings, (_row, _page, entry) => isHidden[entry] === 1);
  return { rest, trials: chosen.map((row) => ({ row, known: ratedIn(rest, row), hidden: ratedIn(aside, row) })) };
}

export function filterRatings(
  ratings: WeightedRows,
  keeps: (row: number, page: PageId, entry: number) => boolean,
): WeightedRows {
  const offsets = new Uint32Array(ratings.offsets.length);
  const columns = new Int32Array(ratings.columns.length);
  const weights = new Float32Array(columns.length);
  let count = 0;
  for (let row = 0; row + 1 < offsets.length; row++) {
    for (let entry = ratings.offsets[row]; entry < ratings.offsets[row + 1]; entry++) {
      if (!keeps(row, ratings.columns[entry], entry)) continue;
      columns[count] = ratings.columns[entry];
      weights[count++] = ratings.weights[entry];
    }
    offsets[row + 1] = count;
  }
  return { offsets, columns: columns.slice(0, count), weights: weights.slice(0, count) };
}

export function hiddenCount(trials: readonly Trial[]): number {
  return trials.reduce((count, { hidden }) => count + hidden.pages.length, 0);
}

/** The mean absolute error over all hidden ratings. */
export function errorOver(trials: readonly Trial[], predict: (trial: Trial, index: number) => ArrayLike<number>) {
  let sum = 0;
  for (const [index, trial] of trials.entries()) {
    const predicted = predict(trial, index);
    for (const [place, rating] of trial.hidden.ratings.entries()) sum += Math.abs(predicted[place] - rating);
  }
  return sum / hiddenCount(trials);
}

/** The option with the least error; the first of equals. */
export function leastBy<Option>(options: readonly Option[], errorOf: (option: Option) => number): Option {
  const errors = options.map(errorOf);
  return options[errors.indexOf(Math.min(...errors))];
}

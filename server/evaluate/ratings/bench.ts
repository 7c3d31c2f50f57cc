import { meanOf } from "../../core/numbers.js";
import type { WeightedRows } from "../../core/sparse-rows.js";
import type { Rated } from "../../model/taste/rating-table.js";
import { NEUTRAL_RATING } from "../../model/taste/rating-table.js";
import type { Predictor, Taste, TasteData } from "../../model/taste/taste.js";
import type { Outcome } from "./accuracy.js";

export const BASELINE = "visitor-mean";

/** What every experiment works with. */
export interface Bench {
  ratings: WeightedRows;
  /** Visitors' names, by row. */
  visitors: readonly string[];
  names: readonly (Predictor | typeof BASELINE)[];
  /** Trains on some of the ratings, with visitors in the same rows. */
  train(ratings: WeightedRows): { data: TasteData; taste: Taste };
}

export interface Question {
  visitor: string;
  /** The visitor's ratings that `taste` knows. */
  known: Rated;
  hidden: Rated;
}

/** Asks as a request does. The baseline is the visitor's mean, or without one the site's. */
export function ask(taste: Taste, name: Bench["names"][number], question: Question, site: WeightedRows): Outcome {
  const { visitor, known, hidden } = question;
  const pages = Array.from(hidden.pages);
  if (name !== BASELINE) return { visitor, predicted: taste.predict(visitor, pages, name), actual: hidden.ratings };
  const seen = known.ratings.length > 0 ? known.ratings : site.weights;
  const mean = seen.length > 0 ? meanOf(seen) : NEUTRAL_RATING;
  return { visitor, predicted: pages.map(() => mean), actual: hidden.ratings };
}

import type { PageId } from "../core/page.js";
import type { Reason } from "../core/reason.js";
import type { Model } from "../model/model.js";

/** Where a reader stands. */
export interface Situation {
  /** Absent on a page that the catalogue does not know. */
  page?: PageId;
  /** The pages seen before `page` in this visit, oldest first. */
  trail: readonly PageId[];
  visitor?: string;
}

/** One scorer's view of one situation. It may share buffers with the next one, so it is used up before that starts. */
export interface Opinion {
  /** The pages worth scoring, without repeats. */
  candidates(): PageId[];
  /** Higher is better, and never negative, so that a boost can multiply it. NaN is "no opinion", which is not zero. */
  score(pages: readonly PageId[]): ArrayLike<number>;
  /** What drove the score of a page in the last call of `score`. */
  reason(page: PageId): Reason;
  /** The same in full, for editors. */
  factors(page: PageId): Factor[];
  /** A category's score, on the scale of the pages'. Without it, a category is as good as its best pages. */
  scoreCategory?(category: number): number;
}

export interface Factor {
  name: string;
  value: number;
  /** How much it moved the score, where the scorer can tell. */
  contribution?: number;
}

/** @param allows Whether a page may be shown here, so that no place among the candidates is wasted on one that may not. */
export type Scorer = (model: Model, situation: Situation, allows: (page: PageId) => boolean) => Opinion;

import type { Estimate } from "../bootstrap.js";

export const SEGMENTS = ["new", "returning", "anonymous", "linked", "unlinked"] as const;
export type Segment = (typeof SEGMENTS)[number];

/** How well each algorithm foresaw readers' next pages. A case is one step, asked at its own moment. */
export interface StepsReport {
  /** The size of the box, and so the cut-off of every figure. */
  limit: number;
  /** The test period, in ISO times. */
  from: string;
  to: string;
  trainingViews: number;
  /** What `auto` came to be; `fixed` where it had too little to learn from. Absent where it was not compared. */
  learner?: string;
  /** The steps of the test period that a box could have offered. The cases are a sample of them. */
  steps: number;
  /** Its other steps: back to a page of the same visit, and to a page that is never recommended. */
  leftOut: { back: number; ineligible: number };
  /** Sampled steps that rules or options kept out of every box, and which are no cases. */
  ruledOut: number;
  cases: number;
  visits: number;
  /** False where the cases are too few to draw a conclusion from. */
  enough: boolean;
  /** Cases that were clicks in the box itself, which favour the algorithm that filled it. */
  boxClicks: number;
  /** Ratings without a time, which cannot be replayed and are left out. */
  undatedRatings: number;
  /** False where no two pages have words in common, so that `related` says nothing about text. */
  hasText: boolean;
  segments: Record<Segment, number>;
  /** Best hit rate first. */
  algorithms: AlgorithmResult[];
  /** The hit rate of `auto` less that of `related`, where both were compared. */
  gainOverText?: Estimate;
}

export interface AlgorithmResult {
  name: string;
  hitRate: Estimate;
  mrr: Estimate;
  ndcg: Estimate;
  /** The share of the recommendable pages that were in some box. */
  coverage: Estimate;
  /** The mean of −log₂ of a shown page's share of the views so far. */
  novelty: Estimate;
  /** Its hit rate less that of the best other algorithm, case by case. */
  lead?: Estimate & { over: string };
  /** Hit rates, in the segments that have cases. */
  segments: Partial<Record<Segment, Estimate>>;
}

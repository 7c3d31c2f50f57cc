import type { Ease } from "./ease.js";
import type { Forest } from "./forest.js";

/** A score for a row of feature levels: a weighted sum, plus trees. */
export interface Formula {
  weights: Float64Array;
  forest: Forest;
}

/** What is fitted to the traffic as a whole, and so changes only with a build. */
export interface Patterns {
  ease: Ease;
  /** For each page, how much more often than other links a link to it is followed. */
  linkAppeal: Float32Array;
}

export interface RankerReport {
  /** `fixed`, `linear`, `trees`, `previous`, or the name of a single method that beat them all. */
  learner: string;
  /** The steps that were learned from, and the later ones that the contest was held on. */
  trainingSteps: number;
  heldBackSteps: number;
  /** The share of held-back steps whose next page was among the candidates, and on the shortlist. */
  candidateRecall?: number;
  shortlistRecall?: number;
  /** Hit rate at 5 and mean reciprocal rank, best first. `previous` is measured only on steps that it never saw. */
  contest: { name: string; hitRate: number; mrr: number; steps: number }[];
  /** Each feature's share of the differences between candidates' scores, largest first. */
  importance: { name: string; share: number }[];
}

export interface RankerData {
  /** Absent where there was too little to learn from, and fixed weights serve. */
  learned?: {
    /** The names of the features that the weights and trees are numbered by. */
    features: string[];
    /** The weights that pick the shortlist. */
    screen: Float64Array;
    formula: Formula;
    /** The time of the last step that the formula was fitted to. */
    until: number;
    /** The single method that serves in the formula's place. */
    method?: string;
  };
  patterns: Patterns;
  report: RankerReport;
}

export type Ranker = Readonly<RankerData>;

export function untrainedRanker(): RankerData {
  return {
    patterns: {
      ease: { pages: new Int32Array(0), places: new Int16Array(0), weights: new Float32Array(0) },
      linkAppeal: new Float32Array(0),
    },
    report: { learner: "fixed", trainingSteps: 0, heldBackSteps: 0, contest: [], importance: [] },
  };
}

export function openRanker(data: RankerData): Ranker {
  return data;
}

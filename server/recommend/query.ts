import type { Random } from "../core/random.js";
import type { Situation } from "../scorers/scorer.js";
import type { Place } from "./rules.js";

export interface Query extends Situation, Place {
  limit: number;
  /** `auto` unless given. */
  algorithm?: string;
  /** The tag that the page declares. It words the reasons, and stands in where the catalogue knows no language. */
  language?: string;
  /** Lets in categories that have a URL. */
  topics?: boolean;
  /** Turns exploration on. */
  random?: Random;
}

export interface RankingOptions {
  /** Leaves out pages that the current one already links to. */
  excludeLinked?: boolean;
  /** Leaves out pages that the visitor has read in earlier visits too. */
  excludeRead?: boolean;
  /** The share of boxes that give their last place to a new page; 0.05 unless given. */
  exploration?: number;
}

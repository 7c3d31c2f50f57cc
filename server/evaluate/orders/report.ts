import type { Estimate } from "../bootstrap.js";
import type { Spread } from "./spread.js";

/** How well each algorithm orders the lists that people put in order. A list is one person's order of some items. */
export interface OrdersReport {
  /** Of the lists that were scored. */
  lists: number;
  participants: number;
  /** Participants with neither a view nor a rating. Their lists are scored too. */
  withoutProfile: number;
  /** Lists with a page that the participant has rated, which `rating` and `auto` need not predict. */
  alreadyRated: number;
  /** Items that are no page or category of the site, and the lists that lost one. */
  unknown: { items: number; lists: number; examples: string[] };
  /** Lists without two known items of different ranks, which are not scored. */
  unusable: number;
  /** False where the participants are too few for intervals. */
  enough: boolean;
  /** All lists, then each subset that differs from that. Empty where no list could be scored. */
  groups: ListGroup[];
  spreads: ({ name: string } & Spread)[];
}

export interface ListGroup {
  title: string;
  lists: number;
  /** Those of three items, which alone earn order points. */
  listsOfThree: number;
  /** Best τ first. */
  algorithms: OrderResult[];
  /** What a random order earns on these lists. */
  chance: { points?: number; accuracy?: number; tau: number; ndcg: number };
}

export interface OrderResult {
  name: string;
  points?: Estimate;
  accuracy?: Estimate;
  tau: Estimate;
  ndcg: Estimate;
  /** The lists in which it gave every item the same score. */
  undecided: number;
}

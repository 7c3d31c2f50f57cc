import type { Source } from "../../core/view.js";
import { HORIZON } from "../../network/build-network.js";
import type { Relation } from "../../network/network.js";

/** The four factors of one piece of evidence. One that was not observed is absent. */
export interface Evidence {
  time?: number;
  chain?: number;
  source?: number;
  order?: number;
}

export interface ArgoOptions {
  /** z: a read this long counts in full. */
  fullSeconds: number;
  /** c: a chain this long counts in full. */
  fullChain: number;
  /** h. To raise it, build the network with the same horizon. */
  horizon: number;
  /** The profile counts once a visitor has more views than this. */
  trigger: number;
  sources: Record<Source, number>;
  orders: Record<"selected" | "ignored" | "skipped", number>;
  relations: Record<Relation, number>;
  /** P before any evidence, as printed. */
  initial: number;
  /** How many of the latest views make the profile. */
  memory: number;

  // The rest serve the mended variants only.
  /** The factors of a glance, which speak neither for nor against a page. */
  neutral: Required<Evidence>;
  /** Exponents that temper the factors, which are far from independent. */
  weights: Required<Evidence>;
  /** What opening a page multiplies the odds by, so that a log without reading times still makes a profile. */
  visitOdds: number;
  /** Evidence halves over this many later views. */
  halfLife: number;
  /** The share of evidence that passes from a category to its parent. */
  inheritance: number;
  /** The least that time, relation and distance can be, so that no factor alone wipes out the others. */
  floor: number;
  /** CF: how far one view is trusted. */
  trust: number;
  /** FZ: the weight of the minimum in the AND, against the mean. */
  strictness: number;
}

export const ARGO_DEFAULTS: ArgoOptions = {
  fullSeconds: 120,
  fullChain: 4,
  horizon: HORIZON,
  trigger: 10,
  sources: { recommendation: 0.6, search: 0.3, structure: 0.1 },
  orders: { selected: 0.9, ignored: 0.09, skipped: 0.01 },
  relations: { none: 0, parent: 0.1, child: 0.2, sibling: 0.35, jump: 0.35 },
  initial: 0.5,
  memory: 1000,
  neutral: { time: Math.sqrt(15 / 120), chain: 1 / 16, source: 0.1, order: 0.1 },
  weights: { time: 1, chain: 0.2, source: 0.3, order: 0.25 },
  visitOdds: 1.5,
  halfLife: 100,
  inheritance: 0.5,
  floor: 0.05,
  trust: 0.3,
  strictness: 0.25,
};

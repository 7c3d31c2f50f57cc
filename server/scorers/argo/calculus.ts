import type { ArgoOptions, Evidence } from "./options.js";

/** One way to read the paper's ⊗. A node's state is a number whose meaning is the calculus's own. */
export interface Calculus {
  initial: number;
  /** Na. @param opened False for an item that was only listed. */
  weigh(evidence: Evidence, opened: boolean): number;
  update(state: number, weight: number): number;
  /** P. */
  value(state: number): number;
  /** @param state Absent until the trigger. */
  score(relation: number, distance: number, state?: number): number;
  /** States and weights are signed, with 0 for no evidence, so they can age and be shared out by multiplying. */
  signed: boolean;
}

export type CalculusFactory = (options: ArgoOptions) => Calculus;

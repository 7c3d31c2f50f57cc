import { hashText } from "./hash.js";

/** The arm that shows nothing. */
export const NO_BOX = "none";

export interface Experiment {
  id: string;
  /** Algorithm names, or `NO_BOX`. The first is the control. */
  arms: [string, string];
  started: number;
}

export interface Assignment {
  /** As stored with each view: the experiment's id, a colon, and 0 or 1. */
  arm: string;
  algorithm: string;
}

/** @param unit The visitor, whose arm then sticks; without consent, the page view. */
export function assign(experiment: Experiment, unit: string): Assignment {
  const index = hashText(`${experiment.id} ${unit}`) % 2;
  return { arm: `${experiment.id}:${index}`, algorithm: experiment.arms[index] };
}

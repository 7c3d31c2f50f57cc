import { DesirepathError } from "../core/errors.js";
import { related } from "./related.js";
import type { Scorer } from "./scorer.js";

/** Every algorithm by name: ours, then the site's own. */
export function createScorers(extra: Record<string, Scorer> = {}): Map<string, Scorer> {
  const scorers = new Map<string, Scorer>([["related", related]]);
  for (const [name, scorer] of Object.entries(extra)) {
    if (scorers.has(name)) {
      throw new DesirepathError(
        "scorer-name-taken",
        `"${name}" is a built-in algorithm. Give your scorer another name.`,
      );
    }
    scorers.set(name, scorer);
  }
  return scorers;
}

import { DesirepathError } from "../core/errors.js";
import { NO_BOX } from "../core/experiment.js";
import { argo } from "./argo/argo.js";
import type { ArgoOptions } from "./argo/options.js";
import { createAuto } from "./auto.js";
import { markov } from "./markov.js";
import { popular } from "./popular.js";
import { related } from "./related.js";
import type { Scorer } from "./scorer.js";
import { sessionKnn } from "./session-knn.js";
import { trending } from "./trending.js";

/** Every algorithm by name: ours, then the site's own. */
export function createScorers(
  extra: Record<string, Scorer> = {},
  argoOptions: Partial<ArgoOptions> = {},
): Map<string, Scorer> {
  const scorers = new Map<string, Scorer>([
    ["auto", createAuto(extra)],
    ["by", argo("by", argoOptions)],
    ["cf", argo("cf", argoOptions)],
    ["fz", argo("fz", argoOptions)],
    ["by-printed", argo("by-printed", argoOptions)],
    ["cf-printed", argo("cf-printed", argoOptions)],
    ["fz-printed", argo("fz-printed", argoOptions)],
    ["related", related],
    ["popular", popular],
    ["trending", trending],
    ["markov", markov],
    ["session-knn", sessionKnn],
  ]);
  for (const [name, scorer] of Object.entries(extra)) {
    if (scorers.has(name) || name === NO_BOX) {
      throw new DesirepathError(
        "scorer-name-taken",
        `"${name}" is a built-in algorithm. Give your scorer another name.`,
      );
    }
    scorers.set(name, scorer);
  }
  return scorers;
}

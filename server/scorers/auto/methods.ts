import { ease } from "../ease.js";
import { markov } from "../markov.js";
import { popular } from "../popular.js";
import { related } from "../related.js";
import type { Scorer } from "../scorer.js";
import { sessionKnn } from "../session-knn.js";
import { trending } from "../trending.js";

/** The single methods that the learners have to beat. */
export function singleMethods(extra: Record<string, Scorer>): Map<string, Scorer> {
  return new Map(Object.entries({ markov, "session-knn": sessionKnn, ease, trending, popular, related, ...extra }));
}

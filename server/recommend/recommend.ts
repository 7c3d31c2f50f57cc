import { DesirepathError } from "../core/errors.js";
import type { Model } from "../model/model.js";
import type { Scorer } from "../scorers/scorer.js";
import { type Item, itemsOf } from "./items.js";
import type { Query, RankingOptions } from "./query.js";
import { type Ranking, rankPages } from "./rank.js";
import type { Rules } from "./rules.js";

export interface Recommender {
  recommend(model: Model, rules: Rules, query: Query): Item[];
  /** The same box before it is put into words: for evaluation, which needs only pages, and for explanations. */
  rank(model: Model, rules: Rules, query: Query): Ranking;
}

export function createRecommender(options: RankingOptions & { scorers: ReadonlyMap<string, Scorer> }): Recommender {
  function rank(model: Model, rules: Rules, query: Query): Ranking {
    const name = query.algorithm ?? "auto";
    const scorer = options.scorers.get(name);
    if (!scorer) {
      const names = [...options.scorers.keys()].join(", ");
      throw new DesirepathError("unknown-algorithm", `There is no algorithm named "${name}". Use one of: ${names}.`);
    }
    return rankPages(scorer, model, rules, query, options);
  }

  return { rank, recommend: (model, rules, query) => itemsOf(model, rank(model, rules, query), query) };
}

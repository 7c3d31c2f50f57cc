import { ABSENT } from "../core/key-table.js";
import { meanOf } from "../core/numbers.js";
import type { PageId } from "../core/page.js";
import { rowOf } from "../core/sparse-rows.js";
import { cleanUrl, pageKey, parseWebUrl } from "../core/url.js";
import type { Model } from "../model/model.js";
import type { Opinion } from "../scorers/scorer.js";
import type { Gate } from "./gate.js";
import { bestFirst, type Pool } from "./pool.js";
import type { Query } from "./query.js";

/** A category is judged by this many of its best candidates. */
const PAGES_PER_TOPIC = 3;

export interface Topic {
  category: number;
  url: string;
  /** `ABSENT` where the catalogue does not know the category's page. */
  page: PageId;
  score: number;
}

/** The candidates' categories, and the parents of those, that have a URL and may be shown. Best first. */
export function rankTopics(model: Model, opinion: Opinion, pool: Pool, gate: Gate, query: Query): Topic[] {
  const { catalogue, network } = model;
  const best = new Map<number, number[]>();
  for (const index of network.topics.length > 0 ? bestFirst(pool.scores) : []) {
    if (!gate.allows(pool.pages[index])) continue;
    const own = [...network.categoriesOf(pool.pages[index])];
    for (const category of new Set(own.flatMap((child) => [child, ...rowOf(network.parents, child)]))) {
      const scores = best.get(category) ?? [];
      if (scores.length < PAGES_PER_TOPIC) best.set(category, [...scores, pool.scores[index]]);
    }
  }

  const here = parseWebUrl(query.url);
  const site = (query.page !== undefined && catalogue.url(query.page)) || catalogue.directory.origins[0];
  const topics = [...best].flatMap(([category, scores]): Topic[] => {
    const written = network.url(category);
    const url = written && parseWebUrl(written, site);
    if (!url || (here && pageKey(url) === pageKey(here))) return [];
    const id = network.id(category);
    const page = catalogue.find(url.href) ?? ABSENT;
    if (page !== ABSENT && gate.pinRefusal(page)) return [];
    if (gate.box.exclusions.some((selection) => selection.hasCategory(id) || selection.covers(url))) return [];
    const boost = gate.box.boosts.reduce(
      (by, rule) => by * (rule.boosted?.().hasCategory(id) ? (rule.source.by ?? 1) : 1),
      1,
    );
    return [
      {
        category,
        url: cleanUrl(url),
        page,
        score: opinion.scoreCategory ? opinion.scoreCategory(category) * boost : meanOf(scores),
      },
    ];
  });
  return topics.sort((a, b) => b.score - a.score);
}

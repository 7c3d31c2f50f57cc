import { isPublic, type PageId } from "../core/page.js";
import { rowOf } from "../core/sparse-rows.js";
import { editionFor } from "../model/catalogue/editions.js";
import type { Model } from "../model/model.js";
import type { Query, RankingOptions } from "./query.js";
import type { BoxRules } from "./rules/box-rules.js";

/** How far back `excludeRead` looks. */
const REMEMBERED_VIEWS = 1000;

export type Refusal = "current" | "trail" | "status" | "language" | "excluded" | "too-old" | "linked" | "read";

/** Decides what may be shown in one request. */
export interface Gate {
  box: BoxRules;
  /** The catalogue's edition to draw from: 0 for any, -1 for a language that no page has. */
  edition: number;
  refusal(page: PageId): Refusal | undefined;
  allows(page: PageId): boolean;
  /** For a page that an editor asked for by name, which outweighs its age, the options and a guess at its kind. */
  pinRefusal(page: PageId): Refusal | undefined;
  /** What holds for every reader of the page. */
  standingRefusal(page: PageId, earliest: number): Refusal | undefined;
}

export function createGate(model: Model, box: BoxRules, query: Omit<Query, "limit">, options: RankingOptions): Gate {
  const { catalogue, traffic } = model;
  const { page: current, visitor } = query;
  const edition =
    catalogue.edition(current ?? -1) || (query.language ? editionFor(catalogue.editions, query.language) : 0);
  const earliestNow = box.earliest(query.now);

  const known = new Map<PageId, Refusal>();
  if (options.excludeRead && visitor !== undefined) {
    for (const { page } of traffic.history(visitor, REMEMBERED_VIEWS)) known.set(page, "read");
  }
  if (options.excludeLinked && current !== undefined) {
    for (const page of rowOf(catalogue.links, current)) known.set(page, "linked");
  }
  const refuse = (page: PageId, why: Refusal) => known.set(page, why).set(catalogue.originalOf(page) ?? page, why);
  for (const page of query.trail) refuse(page, "trail");
  if (current !== undefined) refuse(current, "current");

  function standingRefusal(page: PageId, earliest: number): Refusal | undefined {
    const own = catalogue.edition(page);
    if (own !== edition && own !== 0 && edition !== 0) return "language";
    if (box.excludes(page)) return "excluded";
    return box.ageLimit && (catalogue.published(page) ?? earliest) < earliest ? "too-old" : undefined;
  }

  function refusal(page: PageId): Refusal | undefined {
    return known.get(page) ?? (catalogue.isEligible(page) ? standingRefusal(page, earliestNow) : "status");
  }

  return {
    box,
    edition,
    refusal,
    standingRefusal,
    allows: (page) => refusal(page) === undefined,
    pinRefusal(page) {
      const why = known.get(page);
      if (why === "current" || why === "trail") return why;
      return isPublic(catalogue.status(page)) ? standingRefusal(page, Number.NEGATIVE_INFINITY) : "status";
    },
  };
}

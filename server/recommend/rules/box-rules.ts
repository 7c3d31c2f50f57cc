import { LRUCache } from "lru-cache";
import type { PageId } from "../../core/page.js";
import { DAY } from "../../core/time.js";
import type { CompiledRule } from "./compiled-rule.js";
import type { Selection } from "./selection.js";

/** The rules in force on one page at one time. Pages under the same rules share one. */
export interface BoxRules {
  all: readonly CompiledRule[];
  hiding?: CompiledRule;
  /** The strictest rule of each kind. */
  ageLimit?: CompiledRule;
  cap?: CompiledRule;
  pins: readonly CompiledRule[];
  boosts: readonly CompiledRule[];
  exclusions: readonly Selection[];
  excludes(page: PageId): boolean;
  /** The product of the boosts that match. */
  boostOf(page: PageId): number;
  /** A page published before this is too old. */
  earliest(now: number): number;
  /** Room for what is worth keeping as long as these rules hold. */
  shortlists: LRUCache<string, { pages: PageId[]; rest: Iterator<PageId>; perCategory: Map<number, number> }>;
}

/** @param standing All exclusions that hold everywhere and for good, as one, since a site may gather hundreds. */
export function combineRules(all: readonly CompiledRule[], standing: Selection | undefined): BoxRules {
  const exclusions = all.flatMap((rule) => (rule.excluded && !isStanding(rule) ? rule.excluded() : []));
  if (standing) exclusions.push(standing);
  const boosts = all.filter(({ boosted }) => boosted);
  const ageLimit = strictest(all, "maxAgeDays");
  const maxAge = (ageLimit?.source.maxAgeDays ?? Number.POSITIVE_INFINITY) * DAY;
  return {
    all,
    hiding: all.find(({ source }) => source.hideBox),
    ageLimit,
    cap: strictest(all, "maxPerCategory"),
    pins: all.filter(({ source }) => source.pin),
    boosts,
    exclusions,
    excludes(page) {
      for (const selection of exclusions) if (selection.has(page)) return true;
      return false;
    },
    boostOf(page) {
      let product = 1;
      for (const { boosted, source } of boosts) if (boosted?.().has(page)) product *= source.by ?? 1;
      return product;
    },
    earliest: (now) => now - maxAge,
    shortlists: new LRUCache({ max: 256 }),
  };
}

export function isStanding({ source }: CompiledRule): boolean {
  return source.on === undefined && source.until === undefined;
}

function strictest(rules: readonly CompiledRule[], limit: "maxAgeDays" | "maxPerCategory"): CompiledRule | undefined {
  const limiting = rules.filter(({ source }) => source[limit] !== undefined);
  return limiting.sort((a, b) => Number(a.source[limit]) - Number(b.source[limit]))[0];
}

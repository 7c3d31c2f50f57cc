import { LRUCache } from "lru-cache";
import { CATEGORY_PREFIX } from "../../core/content.js";
import type { PageId } from "../../core/page.js";
import type { Model } from "../../model/model.js";
import { findCorridor } from "../../recommend/corridors/names.js";
import type { ArgoOptions } from "../../scorers/argo/options.js";
import { Profile } from "../../scorers/argo/profile.js";
import { CALCULI, type Variant } from "../../scorers/argo/variants.js";
import type { Scorer } from "../../scorers/scorer.js";
import type { Item } from "./items.js";

/** Scores a list's items for one participant. Higher is better, and NaN is no opinion. */
type Orderer = (visitor: string, items: readonly Item[]) => number[];

/** The name under which the default rating predictor takes part. */
export const RATING = "rating";
/** These need a current page, which a study does not have. */
const NEED_A_PAGE = ["related", "markov"];
/** So many pages, spread over a category, stand for it. */
const PAGES_PER_CATEGORY = 50;

export function canOrder(algorithm: string): boolean {
  return !NEED_A_PAGE.includes(algorithm);
}

export function createOrderer(
  name: string,
  model: Model,
  scorers: ReadonlyMap<string, Scorer>,
  argo: ArgoOptions,
): Orderer {
  if (Object.hasOwn(CALCULI, name)) {
    return (visitor, items) => {
      const profile = new Profile(model.network, model.traffic.history(visitor, argo.memory), name as Variant, argo);
      return items.map(({ kind, id }) => profile[kind](id));
    };
  }
  const scorer = scorers.get(name);
  return byPages(model, (visitor, pages) => {
    if (!scorer) return model.taste.predict(visitor, pages);
    const opinion = scorer(model, { trail: [], visitor }, () => true);
    // Scorers count on being asked for their candidates first, as in a box.
    opinion.candidates();
    return opinion.score(pages);
  });
}

/** For an algorithm that scores only pages, a category is the mean of its own. */
function byPages(model: Model, score: (visitor: string, pages: PageId[]) => ArrayLike<number>): Orderer {
  const members = new LRUCache<number, PageId[]>({ max: 10_000, memoMethod: (category) => sampleOf(model, category) });
  return (visitor, items) => {
    const groups = items.map(({ kind, id }) => (kind === "page" ? [id] : members.memo(id)));
    const pages = [...new Set(groups.flat())];
    const scores = pages.length > 0 ? score(visitor, pages) : [];
    const byPage = new Map(pages.map((page, place) => [page, scores[place]]));
    return groups.map((group) => {
      const opinions = group.map((page) => byPage.get(page) as number).filter((value) => !Number.isNaN(value));
      // A running mean of equal scores is exactly that score, so rounding breaks no tie.
      return opinions.length > 0
        ? opinions.reduce((mean, next, seen) => mean + (next - mean) / (seen + 1))
        : Number.NaN;
    });
  };
}

function sampleOf(model: Model, category: number): PageId[] {
  const pages = [...(findCorridor(model, CATEGORY_PREFIX + model.network.id(category))?.pages ?? [])];
  const count = Math.min(pages.length, PAGES_PER_CATEGORY);
  return Array.from({ length: count }, (_, place) => pages[Math.floor((place * pages.length) / count)]);
}

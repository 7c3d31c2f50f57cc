import { topIndices } from "../core/arrays.js";
import { LIMITS } from "../core/limits.js";
import type { PageId } from "../core/page.js";
import { hasUnlistedPages, leadersOf } from "../model/traffic/page-counts.js";
import type { TrafficData } from "../model/traffic/traffic.js";

/** Enough allowed pages for any box, from the leaders of some counts, or from all pages where too few of those may be shown. */
export function leadingPages(
  { counts, pageCount }: TrafficData,
  ranked: readonly number[],
  allows: (page: PageId) => boolean,
  scoreOf: (page: PageId) => number,
): PageId[] {
  const pages = new Set<PageId>();
  for (const count of ranked) {
    let wanted = LIMITS.boxItems;
    for (const page of leadersOf(counts, count)) {
      if (!allows(page)) continue;
      pages.add(page);
      if (--wanted === 0) break;
    }
  }
  if (pages.size >= LIMITS.boxItems || !hasUnlistedPages(counts)) return [...pages];
  const scores = Float64Array.from({ length: pageCount }, (_, page) => (allows(page) ? scoreOf(page) : Number.NaN));
  return topIndices(scores, LIMITS.boxItems);
}

import type { PageId } from "../../../core/page.js";
import type { Model } from "../../../model/model.js";
import { busiestPages } from "../pages.js";
import { inSlices } from "../slices.js";

/** Bounds the work on a large site, where the most read pages hold most of the traffic. */
const MOST_PAIRS = 60_000;

/** Visits readers' steps from the pages that pass `isWanted`, the most read pages first. */
export async function eachStep(
  model: Model,
  isWanted: (page: PageId) => boolean,
  visit: (from: PageId, to: PageId, count: number) => void,
): Promise<void> {
  const { catalogue, traffic } = model;
  const pages = await busiestPages(model);
  let pairs = 0;
  await inSlices(pages.length, (place) => {
    const from = pages[place];
    if (!catalogue.isEligible(from) || !isWanted(from)) return true;
    for (const { page, count } of traffic.steps(from)) {
      if (catalogue.isEligible(page)) visit(from, page, count);
      pairs++;
    }
    return pairs < MOST_PAIRS;
  });
}

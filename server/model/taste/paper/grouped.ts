import type { PageId } from "../../../core/page.js";
import type { Rated } from "../rating-table.js";
import type { ContentMeasure } from "./measures.js";

/**
 * Kohrs and Merialdo, section 3.2.5: for each page, the visitor's mean rating of the pages that are near it, at a
 * middle distance and far from it; NaN for an empty group. Their mixture by λ is the prediction.
 */
export function groupMeans(
  measure: ContentMeasure,
  [near, middle]: readonly number[],
  rated: Rated,
  pages: ArrayLike<PageId>,
): number[][] {
  const distancesTo = measure.against(rated.pages);
  return Array.from(pages, (page) => {
    const sums = [0, 0, 0];
    const counts = [0, 0, 0];
    const distances = measure.has(page) ? distancesTo(page) : [];
    for (let place = 0; place < distances.length; place++) {
      const distance = distances[place];
      if (Number.isNaN(distance)) continue;
      const group = Number(distance >= near) + Number(distance >= middle);
      sums[group] += rated.ratings[place];
      counts[group]++;
    }
    return sums.map((sum, group) => sum / counts[group]);
  });
}

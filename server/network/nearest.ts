import { bisect } from "../core/arrays.js";
import type { PageId } from "../core/page.js";
import { rowLength, rowOf } from "../core/sparse-rows.js";
import type { NetworkData } from "./network.js";
import type { Viewpoint } from "./viewpoint.js";

/** Bounds the search where rules or languages leave few pages. */
const LOOKS_PER_PAGE = 30;

/** Up to `count` allowed pages, nearest first. Among equally near categories the smaller leads, since it says more. */
export function nearestPages(
  data: NetworkData,
  viewpoint: Viewpoint,
  page: PageId,
  count: number,
  allows: (page: PageId) => boolean,
): PageId[] {
  const found = new Set<PageId>();
  let looks = count * LOOKS_PER_PAGE;
  const bySize = (a: number, b: number) => rowLength(data.members, a) - rowLength(data.members, b);

  function gather(categories: readonly number[]): void {
    for (const category of categories) {
      if (found.size >= count || looks <= 0) return;
      // Starting beside the page spreads a large category's pages over its boxes.
      const members = rowOf(data.members, category);
      const start = bisect(members.length, (place) => members[place] >= page);
      for (let step = 0; step < members.length && found.size < count && looks-- > 0; step++) {
        const offset = step % 2 ? members.length - (step + 1) / 2 : step / 2;
        const other = members[(start + offset) % members.length];
        if (other !== page && allows(other)) found.add(other);
      }
    }
  }

  gather(Array.from(rowOf(data.memberships, page)).sort(bySize));
  if (found.size < count) {
    const distances = nearCategories(data, viewpoint, page, count);
    gather([...distances].sort((a, b) => a[1] - b[1] || bySize(a[0], b[0])).map(([category]) => category));
  }
  return [...found];
}

/** Other categories with pages, by distance. The nearest `count` are among the first `count` of some hub. */
function nearCategories({ spokes, members, horizon }: NetworkData, viewpoint: Viewpoint, page: PageId, count: number) {
  const distances = new Map<number, number>();
  for (const hub of viewpoint.hubsOf(page)) {
    let wanted = count;
    for (let at = spokes.offsets[hub]; at < spokes.offsets[hub + 1] && wanted > 0; at++) {
      const category = spokes.columns[at];
      const distance = viewpoint.distanceToCategory(page, category);
      if (distance === 1 || distance + 1 >= horizon || rowLength(members, category) === 0) continue;
      distances.set(category, distance);
      wanted -= rowLength(members, category);
    }
  }
  return distances;
}

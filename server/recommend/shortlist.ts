import type { PageId } from "../core/page.js";
import { HOUR } from "../core/time.js";
import type { Network } from "../network/network.js";
import type { Gate } from "./gate.js";

/** Under a cap, no box can need more of one category than this, even after the longest trail. */
const PAGES_PER_CAPPED_CATEGORY = 2500;

/**
 * A long list without the pages that rules or language keep from every reader here. What was sifted is kept with the
 * rules, so a box costs little even where nearly the whole site is excluded. The gate still has the last word.
 *
 * @param name Tells the list from others under the same rules.
 * @param earliest A page published before this is left out.
 */
export function* shortlist(
  name: string,
  list: Iterable<PageId>,
  gate: Gate,
  network: Network,
  earliest: number,
): Generator<PageId> {
  const since = Math.floor(earliest / HOUR) * HOUR;
  const key = `${name} ${gate.edition} ${since}`;
  let kept = gate.box.shortlists.get(key);
  if (!kept) {
    kept = { pages: [], rest: list[Symbol.iterator](), perCategory: new Map() };
    gate.box.shortlists.set(key, kept);
  }
  const { pages, rest, perCategory } = kept;
  for (let place = 0; ; place++) {
    while (place === pages.length) {
      const { done, value: page } = rest.next();
      if (done) return;
      if (gate.standingRefusal(page, since)) continue;
      if (gate.box.cap && !takeRoom(perCategory, network.categoriesOf(page), PAGES_PER_CAPPED_CATEGORY)) continue;
      pages.push(page);
    }
    yield pages[place];
  }
}

/** Counts a page in each of its categories, unless one of them is full. */
export function takeRoom(counts: Map<number, number>, categories: Int32Array, room: number): boolean {
  for (const category of categories) if ((counts.get(category) ?? 0) >= room) return false;
  for (const category of categories) counts.set(category, (counts.get(category) ?? 0) + 1);
  return true;
}

/** The first `count` pages that pass. */
export function firstAllowed(pages: Iterable<PageId>, count: number, allows: (page: PageId) => boolean): PageId[] {
  const found: PageId[] = [];
  for (const page of pages) if (allows(page) && found.push(page) === count) break;
  return found;
}

import type { PageId } from "../core/page.js";
import type { NetworkData } from "./network.js";

/** What the current node is to a candidate, as bits, since several can hold. A higher bit is a closer relation. */
export const RELATION_BITS = { parent: 1, child: 2, jump: 4, sibling: 8 } as const;

const OWN = 16;
const FAR = Number.POSITIVE_INFINITY;

/** The network as seen from one page. It stays set up between calls, so one page against many is cheap. */
export interface Viewpoint {
  distanceToPage(page: PageId, other: PageId): number;
  distanceToCategory(page: PageId, category: number): number;
  relationsToPage(page: PageId, other: PageId): number;
  relationsToCategory(page: PageId, category: number): number;
  /** The hubs of a page's categories. */
  hubsOf(page: PageId): readonly number[];
}

export function createViewpoint({ memberships, parents, jumps, hubs, horizon }: NetworkData): Viewpoint {
  const pageCount = memberships.offsets.length - 1;
  const categoryCount = parents.offsets.length - 1;
  const toHub = new Float32Array(categoryCount).fill(FAR);
  /** `OWN` on the page's categories, `child` on their parents, `jump` across their jumps. */
  const marks = new Uint8Array(categoryCount);
  let ownHubs: number[] = [];
  let marked: number[] = [];
  let current = -1;

  const isKnown = (page: PageId) => page >= 0 && page < pageCount;

  function mark(category: number, bit: number): void {
    marks[category] |= bit;
    marked.push(category);
  }

  function moveTo(page: PageId): void {
    for (const hub of ownHubs) toHub[hub] = FAR;
    for (const category of marked) marks[category] = 0;
    ownHubs = [];
    marked = [];
    current = page;
    if (!isKnown(page)) return;
    for (let entry = memberships.offsets[page]; entry < memberships.offsets[page + 1]; entry++) {
      const own = memberships.columns[entry];
      mark(own, OWN);
      for (let at = parents.offsets[own]; at < parents.offsets[own + 1]; at++)
        mark(parents.columns[at], RELATION_BITS.child);
      for (let at = jumps.offsets[own]; at < jumps.offsets[own + 1]; at++) mark(jumps.columns[at], RELATION_BITS.jump);
      for (let at = hubs.offsets[own]; at < hubs.offsets[own + 1]; at++) {
        const hub = hubs.columns[at];
        if (toHub[hub] === FAR) ownHubs.push(hub);
        toHub[hub] = Math.min(toHub[hub], 1 + hubs.weights[at]);
      }
    }
  }

  function distanceTo(category: number): number {
    let least = FAR;
    for (let at = hubs.offsets[category]; at < hubs.offsets[category + 1]; at++) {
      const distance = toHub[hubs.columns[at]] + hubs.weights[at];
      if (distance < least) least = distance;
    }
    return least;
  }

  /** How the page's categories stand to another category. */
  function relationsTo(category: number): number {
    let bits = marks[category] & ~OWN;
    for (let at = parents.offsets[category]; at < parents.offsets[category + 1]; at++) {
      const above = marks[parents.columns[at]];
      if (above & OWN) bits |= RELATION_BITS.parent;
      if (above & RELATION_BITS.child) bits |= RELATION_BITS.sibling;
    }
    return bits;
  }

  return {
    distanceToPage(page, other) {
      if (page === other) return 0;
      if (page !== current) moveTo(page);
      if (!isKnown(other)) return FAR;
      let least = FAR;
      for (let entry = memberships.offsets[other]; entry < memberships.offsets[other + 1]; entry++) {
        least = Math.min(least, distanceTo(memberships.columns[entry]) + 1);
      }
      return least < horizon ? least : FAR;
    },
    distanceToCategory(page, category) {
      if (page !== current) moveTo(page);
      const distance = distanceTo(category);
      return distance < horizon ? distance : FAR;
    },
    relationsToPage(page, other) {
      if (page !== current) moveTo(page);
      if (!isKnown(other)) return 0;
      let bits = 0;
      for (let entry = memberships.offsets[other]; entry < memberships.offsets[other + 1]; entry++) {
        const category = memberships.columns[entry];
        bits |= marks[category] & OWN ? RELATION_BITS.sibling : relationsTo(category);
      }
      return bits;
    },
    relationsToCategory(page, category) {
      if (page !== current) moveTo(page);
      return marks[category] & OWN ? RELATION_BITS.child : relationsTo(category);
    },
    hubsOf(page) {
      if (page !== current) moveTo(page);
      return ownHubs;
    },
  };
}

import type { PageId } from "../../core/page.js";
import { createGrid, type Grid } from "./grid.js";

/** All that the reports show of a stretch of time. Tallies add up, and hold nothing about any one visitor. */
export interface Tally {
  totals: Totals;
  /** By place in the box, from 0. */
  positions: Grid<(typeof POSITION_COLUMNS)[number]>;
  pages: Grid<(typeof PAGE_COLUMNS)[number]>;
  paths: Paths;
  /** By arm as `views` names it, then by the bucket that the unit of assignment hashes to. */
  arms: Map<string, Buckets>;
}

export type Totals = ReturnType<typeof noTotals>;
export type Buckets = Grid<"views" | "onward">;

// `seen` and `clicks` come from the boxes that the widget reported, and `boxViews` from the views that a box led to.
// An imported log has only the latter, so no rate mixes the two.
const POSITION_COLUMNS = ["seen", "clicks", "boxViews"] as const;
/** `seen` and `clicks` are of the page's own box, and `sent` counts the views that it led to. */
const PAGE_COLUMNS = ["views", "boxViews", "seen", "clicks", "sent", "stepsOut"] as const;

/** Buckets are as independent as the units in them, and this many give a variance to within a few percent. */
export const BUCKETS = 512;

export function noTotals() {
  return { views: 0, boxViews: 0, seen: 0, clicks: 0, boxTimed: 0, boxSeconds: 0, otherTimed: 0, otherSeconds: 0 };
}

const TOTAL_NAMES = Object.keys(noTotals()) as (keyof Totals)[];

export function addTotals(sum: Totals, part: Totals): void {
  for (const name of TOTAL_NAMES) sum[name] += part[name];
}

export function emptyTally(pageCount = 0): Tally {
  return {
    totals: noTotals(),
    positions: createGrid(POSITION_COLUMNS),
    pages: createGrid(PAGE_COLUMNS, pageCount),
    paths: { counts: new Map(), isPartial: false },
    arms: new Map(),
  };
}

export function bucketsOf({ arms }: Tally, arm: string): Buckets {
  if (!arms.has(arm)) arms.set(arm, createGrid(["views", "onward"], BUCKETS));
  return arms.get(arm) as Buckets;
}

export interface Path {
  from: PageId;
  to: PageId;
  steps: number;
  byBox: number;
}

export interface Paths {
  counts: Map<number, Path>;
  /** Rare paths were left out somewhere, so a count may be too low. */
  isPartial: boolean;
}

const PAGE_RANGE = 2 ** 26;
const MOST_PATHS_IN_MEMORY = 300_000;
export const KEPT_PATHS = 10_000;

export function addPath(paths: Paths, from: PageId, to: PageId, steps: number, byBox: number): void {
  const key = from * PAGE_RANGE + to;
  const path = paths.counts.get(key);
  if (path) {
    path.steps += steps;
    path.byBox += byBox;
    return;
  }
  if (paths.counts.size === MOST_PATHS_IN_MEMORY) {
    paths.counts = new Map(commonest(paths, KEPT_PATHS).map((kept) => [kept.from * PAGE_RANGE + kept.to, kept]));
    paths.isPartial = true;
  }
  paths.counts.set(key, { from, to, steps, byBox });
}

export function commonest({ counts }: Paths, limit: number): Path[] {
  const all = [...counts.values()];
  // Sorting bare numbers finds the cut far sooner than sorting the paths would.
  const least = new Int32Array(all.map(({ steps }) => steps)).sort().at(-limit) ?? 0;
  const above = all.filter(({ steps }) => steps > least).sort((a, b) => b.steps - a.steps);
  return above.concat(all.filter(({ steps }) => steps === least).slice(0, limit - above.length));
}

import { createGrid, type Grid } from "./grid.js";
import { noPaths, type Paths } from "./paths.js";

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
type Buckets = Grid<"views" | "onward">;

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
    paths: noPaths(),
    arms: new Map(),
  };
}

export function bucketsOf({ arms }: Tally, arm: string): Buckets {
  if (!arms.has(arm)) arms.set(arm, createGrid(["views", "onward"], BUCKETS));
  return arms.get(arm) as Buckets;
}

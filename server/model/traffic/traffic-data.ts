import { withLength } from "../../core/arrays.js";
import { DAY, HOUR } from "../../core/time.js";
import { createChains } from "./chains.js";
import { createHistories, fitHistories, type Histories } from "./histories.js";
import { createOpenVisits } from "./open-visits.js";
import { createPageCounts, type PageCounts, reservePageCounts } from "./page-counts.js";
import { createPairs, type Pairs, reservePairs } from "./pairs.js";
import { createPositions, type Positions } from "./positions.js";
import { compact, reserveRows } from "./row-pool.js";
import { createWalks, fitWalks, type Walks } from "./walks.js";

/** All that is counted from views. Every part is bounded, or grows only with the pages and the visitors. */
export interface TrafficData {
  /** Every table has a row for each page number below this. */
  pageCount: number;
  counts: PageCounts;
  /** From each page to the very next: see `STEPS`. */
  steps: Pairs;
  /** From each page to the others near it in a visit: see `COVISITS`. */
  covisits: Pairs;
  walks: Walks;
  openVisits: Float64Array;
  chains: Int32Array;
  histories: Histories;
  positions: Positions;
}

/** The counts of an entry in `steps`. */
export const STEPS = { all: 1, hour: 2, day: 3 } as const;
/** The counts of an entry in `covisits`. The first two weigh a pair by one over its distance. */
export const COVISITS = { later: 1, earlier: 2, recent: 3 } as const;

/** Room for the views that arrive before the next build, so that a request seldom waits for a table to be copied. */
const HEADROOM = 0.125;
const MIN_HEADROOM = 4096;

const roomFor = (count: number) => Math.ceil(count * (1 + HEADROOM)) + MIN_HEADROOM;

export function emptyTraffic({ pages = 0, views = 0 } = {}): TrafficData {
  return {
    pageCount: pages,
    counts: createPageCounts(pages),
    steps: createPairs(pages, [0, 1 / HOUR, 1 / DAY]),
    covisits: createPairs(pages, [0, 0, 1 / (2 * HOUR)]),
    walks: createWalks(pages),
    openVisits: createOpenVisits(views),
    chains: createChains(views),
    histories: createHistories(views),
    positions: createPositions(),
  };
}

export function reservePages(data: TrafficData, pages: number): void {
  if (pages <= data.pageCount) return;
  data.pageCount = pages;
  reservePageCounts(data.counts, pages);
  reservePairs(data.steps, pages);
  reservePairs(data.covisits, pages);
  reserveRows(data.walks.byPage, pages);
}

/** Makes freshly built tables as small as they can be while they serve. */
export function settleTraffic(data: TrafficData): TrafficData {
  for (const pool of [data.steps, data.covisits, data.walks.byPage]) {
    compact(pool);
    pool.cells = withLength(pool.cells, roomFor(pool.used));
  }
  fitWalks(data.walks, roomFor(data.walks.count));
  fitHistories(data.histories, roomFor(data.histories.visitors.size), roomFor(data.histories.count));
  return data;
}

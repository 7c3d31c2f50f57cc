import { clamp } from "../../core/numbers.js";
import type { PageId } from "../../core/page.js";
import type { View } from "../../core/view.js";
import { COUNT, COUNTS_PER_PAGE, countOf, type PageCounts } from "./page-counts.js";

/** How often each place in our box was seen, and clicked. Index 0 is all places together. */
export interface Positions {
  seen: Float64Array;
  clicked: Float64Array;
}

/** Later places count as this one. */
const LAST_POSITION = 12;
/** Until a place has been seen about this often, it is taken to be as good as the average. */
const PRIOR_SIGHTINGS = 50;
const PRIOR_CLICKS = 5;
const MAX_CORRECTION = 3;

export function createPositions(): Positions {
  return { seen: new Float64Array(LAST_POSITION + 1), clicked: new Float64Array(LAST_POSITION + 1) };
}

export function countSighting(positions: Positions, counts: PageCounts, page: PageId, position: number): void {
  counts.cells[page * COUNTS_PER_PAGE + COUNT.expectedClicks] += clickRate(positions, position);
  positions.seen[Math.min(position, LAST_POSITION)]++;
  positions.seen[0]++;
}

export function countClick(positions: Positions, counts: PageCounts, page: PageId, position: number): void {
  counts.cells[page * COUNTS_PER_PAGE + COUNT.clicks]++;
  positions.clicked[Math.min(position, LAST_POSITION)]++;
  positions.clicked[0]++;
}

/** Clicks over expected clicks (Zhang and Jones, 2007), drawn towards 1: the click rate with the place taken out. */
export function clickAppeal(counts: PageCounts, page: PageId): number {
  const expected = countOf(counts, page, COUNT.expectedClicks);
  return (countOf(counts, page, COUNT.clicks) + PRIOR_CLICKS) / (expected + PRIOR_CLICKS);
}

/** A click in the first place says less than one further down. Else the box would go on confirming itself. */
export function stepWeight(positions: Positions, { source, position }: View): number {
  if (source !== "recommendation" || !position) return 1;
  const correction = averageRate(positions) / clickRate(positions, position);
  return clamp(correction, 1 / MAX_CORRECTION, MAX_CORRECTION);
}

function averageRate({ seen, clicked }: Positions): number {
  return (clicked[0] + 1) / (seen[0] + PRIOR_SIGHTINGS);
}

function clickRate(positions: Positions, position: number): number {
  const place = Math.min(position, LAST_POSITION);
  const prior = PRIOR_SIGHTINGS * averageRate(positions);
  return (positions.clicked[place] + prior) / (positions.seen[place] + PRIOR_SIGHTINGS);
}

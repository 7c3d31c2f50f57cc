import { withRoom } from "../../core/arrays.js";
import type { PageId } from "../../core/page.js";
import { DAY, HOUR, MINUTE } from "../../core/time.js";
import type { View } from "../../core/view.js";

/** What is counted for each page. The first five also have a total and a list of leaders. */
export const COUNT = {
  views: 0,
  tenMinutes: 1,
  hour: 2,
  day: 3,
  month: 4,
  /** Steps that ended here, and that began here. */
  arrivals: 5,
  departures: 6,
  /** Arrivals, fading over an hour. */
  freshArrivals: 7,
  firstView: 8,
  /** How many reading times are known, and the sum of their logarithms. */
  readings: 9,
  logSeconds: 10,
  /** Clicks in our box, and as many as an average page would have had in the same places. */
  clicks: 11,
  expectedClicks: 12,
} as const;

export const COUNTS_PER_PAGE = 13;
const RANKED_COUNTS = 5;
const LEADERS = 256;
/** The time in which each count falls to 1/e. */
const SPANS = [Infinity, 10 * MINUTE, HOUR, DAY, 30 * DAY, Infinity, Infinity, HOUR];
const FADING_COUNTS = [COUNT.tenMinutes, COUNT.hour, COUNT.day, COUNT.month, COUNT.freshArrivals];
/** The quickest count grows by e^432 in this time, which a 64-bit float can hold. */
const EPOCH_LENGTH = 3 * DAY;

/** A fading count is stored as it would stand at `epoch`, so that pages compare without being brought up to date. */
export interface PageCounts {
  cells: Float64Array;
  totals: Float64Array;
  /** For each ranked count, the pages with the most, best first. */
  leaders: Int32Array;
  leaderCounts: Int32Array;
  epoch: number;
  /** The time of the newest view. */
  now: number;
}

export function createPageCounts(pages: number): PageCounts {
  return {
    cells: new Float64Array(pages * COUNTS_PER_PAGE),
    totals: new Float64Array(RANKED_COUNTS),
    leaders: new Int32Array(RANKED_COUNTS * LEADERS),
    leaderCounts: new Int32Array(RANKED_COUNTS),
    epoch: 0,
    now: 0,
  };
}

export function reservePageCounts(counts: PageCounts, pages: number): void {
  counts.cells = withRoom(counts.cells, pages * COUNTS_PER_PAGE);
}

/** As stored: see `fadeOfCount`. */
export function countOf({ cells }: PageCounts, page: PageId, count: number): number {
  const cell = page * COUNTS_PER_PAGE + count;
  return cell < cells.length ? cells[cell] : 0;
}

/** What to multiply a stored count by, to have it as it stands at the newest view. */
export function fadeOfCount({ epoch, now }: PageCounts, count: number): number {
  return Math.exp((epoch - now) / SPANS[count]);
}

export function leadersOf({ leaders, leaderCounts }: PageCounts, count: number): Int32Array {
  return leaders.subarray(count * LEADERS, count * LEADERS + leaderCounts[count]);
}

export function hasUnlistedPages({ leaderCounts }: PageCounts): boolean {
  return leaderCounts[COUNT.views] === LEADERS;
}

export function countView(counts: PageCounts, { page, time, seconds }: View): void {
  if (time - counts.epoch > EPOCH_LENGTH) moveEpoch(counts, time);
  counts.now = Math.max(counts.now, time);
  const { cells, totals } = counts;
  const row = page * COUNTS_PER_PAGE;
  if (cells[row + COUNT.views] === 0 || time < cells[row + COUNT.firstView]) cells[row + COUNT.firstView] = time;
  for (let count = 0; count < RANKED_COUNTS; count++) {
    const amount = Math.exp((time - counts.epoch) / SPANS[count]);
    cells[row + count] += amount;
    totals[count] += amount;
    promote(counts, page, count);
  }
  // A live view arrives with no seconds yet. Its reading time counts from the next build on.
  if (seconds) {
    cells[row + COUNT.readings]++;
    cells[row + COUNT.logSeconds] += Math.log1p(seconds);
  }
}

export function countStep(
  { cells, epoch }: PageCounts,
  from: PageId,
  page: PageId,
  time: number,
  weight: number,
): void {
  cells[from * COUNTS_PER_PAGE + COUNT.departures] += weight;
  cells[page * COUNTS_PER_PAGE + COUNT.arrivals] += weight;
  cells[page * COUNTS_PER_PAGE + COUNT.freshArrivals] += weight * Math.exp((time - epoch) / SPANS[COUNT.freshArrivals]);
}

function promote({ cells, leaders, leaderCounts }: PageCounts, page: PageId, count: number): void {
  const value = cells[page * COUNTS_PER_PAGE + count];
  const first = count * LEADERS;
  const end = first + leaderCounts[count];
  if (leaderCounts[count] === LEADERS && value < cells[leaders[end - 1] * COUNTS_PER_PAGE + count]) return;
  let place = first;
  while (place < end && leaders[place] !== page) place++;
  if (place === first + LEADERS) place--;
  else if (place === end) leaderCounts[count]++;
  for (; place > first && cells[leaders[place - 1] * COUNTS_PER_PAGE + count] < value; place--) {
    leaders[place] = leaders[place - 1];
  }
  leaders[place] = page;
}

function moveEpoch(counts: PageCounts, time: number): void {
  for (const count of FADING_COUNTS) {
    const fade = Math.exp((counts.epoch - time) / SPANS[count]);
    for (let cell = count; cell < counts.cells.length; cell += COUNTS_PER_PAGE) counts.cells[cell] *= fade;
    if (count < RANKED_COUNTS) counts.totals[count] *= fade;
  }
  counts.epoch = time;
}

import { topIndices, withRoom } from "../core/arrays.js";
import { sumOf } from "../core/numbers.js";
import type { PageId } from "../core/page.js";
import type { TrafficData } from "../model/traffic/traffic.js";
import { MAX_WALKS, oldestWalk, WALK_CELLS, walkStart } from "../model/traffic/walks.js";
import type { Situation } from "./scorer.js";

/** What the visits most like this one say for a page. */
export const VOTE = {
  /** They hold it. */
  any: 0,
  /** They hold it, and share two pages or more with this visit. */
  close: 1,
  /** They hold it, the newest counting most. */
  fresh: 2,
  /** They are close, and went to it from the current page. */
  next: 3,
  /** They went to it from the current page, which they reached as this reader did. */
  sameWay: 4,
} as const;
export const VOTE_KINDS = 5;

interface Ballot {
  /** `VOTE_KINDS` to a row. Row 0 is that of every page without a vote. */
  votes: Float32Array;
  /** By page number. */
  rows: Uint16Array;
  /** The sum of the voters' weights, for each kind of vote. */
  turnout: Float64Array;
  /** The pages with the most votes of the first kind. */
  best(count: number): PageId[];
}

/** How many of the visit's pages are compared. Each is one bit of a mask. */
const RECENT_PAGES = 6;
const NEIGHBOURS = 160;
const POSITION_WEIGHTS = [1, 0.7, 0.55, 0.45, 0.4, 0.35];
const WALKS_PER_PAGE = [400, 250, 150, 100, 100, 100];
/** A walk this many walks old has half of a fresh vote. */
const FRESH_WALKS = 300;

const MASKS = Array.from({ length: 2 ** RECENT_PAGES }, (_, mask) => mask);
const SIMILARITY = MASKS.map((mask) =>
  POSITION_WEIGHTS.reduce((sum, weight, bit) => sum + weight * ((mask >> bit) & 1), 0),
);
const CLOSEST_FIRST = MASKS.toSorted((a, b) => SIMILARITY[b] - SIMILARITY[a]);

const shared = new Uint8Array(MAX_WALKS);
const found = new Int32Array(sumOf(WALKS_PER_PAGE));
const quotas = new Int32Array(MASKS.length);
const turnout = new Float64Array(VOTE_KINDS);
const MOST_VOTED = 1 + NEIGHBOURS * WALK_CELLS;
const votes = new Float32Array(MOST_VOTED * VOTE_KINDS);
const voted = new Int32Array(MOST_VOTED);
const tallies = new Float32Array(MOST_VOTED);
let rows = new Uint16Array(0);
let votedCount = 0;

/** The current page and the last few before it, newest first, each once. */
export function recentPages({ page, trail }: Situation): PageId[] {
  const pages = page === undefined ? [] : [page];
  for (let place = trail.length - 1; place >= 0 && pages.length < RECENT_PAGES; place--) {
    if (!pages.includes(trail[place])) pages.push(trail[place]);
  }
  return pages;
}

/**
 * The votes of the most similar among recent visits, where later pages of this visit weigh more, after
 * V-SKNN (Ludewig and Jannach, 2018). The ballot holds until the next call.
 */
export function pollSimilarWalks(traffic: TrafficData, recent: readonly PageId[]): Ballot {
  clearVotes(traffic.pageCount);
  const count = findWalks(traffic, recent);
  quotas.fill(0);
  for (let place = 0; place < count; place++) quotas[shared[found[place] & (MAX_WALKS - 1)]]++;
  let left = NEIGHBOURS;
  for (const mask of CLOSEST_FIRST) {
    quotas[mask] = Math.min(quotas[mask], left);
    left -= quotas[mask];
  }
  for (let place = 0; place < count; place++) {
    const walk = found[place];
    const mask = shared[walk & (MAX_WALKS - 1)];
    shared[walk & (MAX_WALKS - 1)] = 0;
    if (quotas[mask]-- > 0) castVotes(traffic, walk, mask, recent);
  }
  return { votes, rows, turnout, best };
}

function best(count: number): PageId[] {
  const size = votedCount;
  for (let place = 0; place < size; place++) tallies[place] = votes[(place + 1) * VOTE_KINDS + VOTE.any];
  return topIndices(tallies, count, size).map((place) => voted[place]);
}

function clearVotes(pageCount: number): void {
  const [byPage, size] = [rows, votedCount];
  for (let place = 0; place < size; place++) byPage[voted[place]] = 0;
  votes.fill(0, 0, (size + 1) * VOTE_KINDS);
  votedCount = 0;
  turnout.fill(0);
  rows = withRoom(rows, pageCount);
}

/** Lists the latest walks of each page, newest first, and marks which of the pages each one holds. */
function findWalks({ walks, pageCount }: TrafficData, recent: readonly PageId[]): number {
  const { cells, start, length } = walks.byPage;
  const oldest = oldestWalk(walks);
  let count = 0;
  for (let bit = 0; bit < recent.length; bit++) {
    const page = recent[bit];
    if (page >= pageCount) continue;
    const end = start[page] + length[page];
    const first = Math.max(start[page], end - WALKS_PER_PAGE[bit]);
    for (let cell = end - 1; cell >= first; cell--) {
      const walk = cells[cell];
      if (walk < oldest) continue;
      if (shared[walk & (MAX_WALKS - 1)] === 0) found[count++] = walk;
      shared[walk & (MAX_WALKS - 1)] |= 1 << bit;
    }
  }
  return count;
}

function castVotes({ walks }: TrafficData, walk: number, mask: number, recent: readonly PageId[]): void {
  const { cells } = walks;
  const start = walkStart(walk);
  const end = start + cells[start];
  const similarity = SIMILARITY[mask];
  const weight = (similarity * similarity) / Math.sqrt(cells[start]);
  const close = mask & (mask - 1) ? weight * similarity : 0;
  const fresh = (weight * FRESH_WALKS) / (FRESH_WALKS + walks.count - walk);
  const [tally, byPage] = [votes, rows];
  turnout[VOTE.any] += weight;
  turnout[VOTE.close] += close;
  turnout[VOTE.fresh] += fresh;
  for (let cell = start + 1; cell <= end; cell++) {
    const page = cells[cell];
    if (byPage[page] === 0) {
      voted[votedCount] = page;
      byPage[page] = ++votedCount;
    }
    const row = byPage[page] * VOTE_KINDS;
    tally[row] += weight;
    tally[row + VOTE.close] += close;
    tally[row + VOTE.fresh] += fresh;
  }
  for (let cell = start + 2; close > 0 && cell <= end; cell++) {
    if (cells[cell - 1] !== recent[0]) continue;
    const row = byPage[cells[cell]] * VOTE_KINDS;
    tally[row + VOTE.next] += close;
    turnout[VOTE.next] += close;
    if (cell === start + 2 || cells[cell - 2] !== recent[1]) continue;
    tally[row + VOTE.sameWay]++;
    turnout[VOTE.sameWay]++;
  }
}

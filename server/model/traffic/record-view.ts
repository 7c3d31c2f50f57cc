import { ABSENT } from "../../core/key-table.js";
import type { PageId } from "../../core/page.js";
import type { View } from "../../core/view.js";
import { longestChain, MAX_CHAIN } from "./chains.js";
import { addToHistory } from "./histories.js";
import { findVisit, saveVisit } from "./open-visits.js";
import { COUNT, countOf, countStep, countView } from "./page-counts.js";
import { addPair } from "./pairs.js";
import { stepWeight } from "./positions.js";
import { reservePages, type TrafficData } from "./traffic-data.js";
import { NOBODY, outlastsPause } from "./visit-key.js";
import { beginWalk, extendWalk, oldestWalk, pagesOfWalk, WALK_CELLS } from "./walks.js";

/** Where a view falls in its visit. */
interface Place {
  /** The visit's last pages, ending with this view's. A page that the reader went back to stands there again. */
  pages: PageId[];
  /** How many of them each led to the next. */
  run: number;
  /** The walk that holds the first `stored` of them, if any does. */
  walk: number;
  stored: number;
  /** The view is older than the latest of its visit, or repeats it, and so does not move the visit on. */
  late: boolean;
  reload: boolean;
}

/** How often one visit can vote for the same step. */
const MAX_VOTES = 3;
const COVISIT_REACH = 8;
/** The entries that each table of pairs shares out evenly. A much-read page gets more. */
const PAIR_BUDGET = 4_000_000;
const VIEWS_PER_ENTRY = 8;
const MIN_WIDTH = 16;

/** Counts a view into every table, and returns its chain. */
export function recordView(data: TrafficData, view: View, visitorKey: number, visitKey: number): number {
  const { page, time } = view;
  reservePages(data, Math.max(page, view.from ?? 0) + 1);
  countView(data.counts, view);
  const place = placeOf(data, view, visitorKey, visitKey);
  const { pages, run } = place;
  const chain = longestChain(data.chains, pages, run, visitorKey || visitKey, true);
  if (!place.reload && pages.length > 1) {
    if (run > 1) recordStep(data, pages, view);
    recordCovisits(data, pages, time);
    place.walk = recordWalk(data, place);
  }
  if (visitKey !== NOBODY && !place.late) {
    saveVisit(data.openVisits, visitKey, visitorKey, { time, page, walk: place.walk, run });
  }
  if (visitorKey !== NOBODY) addToHistory(data.histories, visitorKey, view, chain);
  return chain;
}

export function chainOfView(data: TrafficData, view: View, visitorKey: number, visitKey: number): number {
  const { pages, run } = placeOf(data, view, visitorKey, visitKey);
  return longestChain(data.chains, pages, run, visitorKey || visitKey, false);
}

function placeOf(data: TrafficData, { page, time, from: named }: View, visitorKey: number, visitKey: number): Place {
  const open = findVisit(data.openVisits, visitKey);
  const late = open !== undefined && time < open.time;
  const visit = open && !late && outlastsPause(visitKey, visitorKey, time - open.time) ? open : undefined;
  const walk = visit && visit.walk >= oldestWalk(data.walks) ? visit.walk : ABSENT;
  const pages = walk !== ABSENT ? pagesOfWalk(data.walks, walk) : visit ? [visit.page] : [];
  const stored = walk === ABSENT ? 0 : pages.length;
  const from = (named === undefined ? visit?.page : named) ?? ABSENT;
  const arrives = from !== ABSENT && from !== page;
  if (visit?.page === page && !arrives) return { pages, run: visit.run, walk, stored, late, reload: true };
  const follows = visit?.page === from;
  if (arrives && !follows) pages.push(from);
  pages.push(page);
  const run = follows ? visit.run + 1 : arrives ? 2 : 1;
  return { pages, run, walk, stored, late, reload: false };
}

function recordStep(data: TrafficData, pages: readonly PageId[], view: View): void {
  const from = pages[pages.length - 2];
  let votes = 0;
  for (let place = 1; place < pages.length; place++) {
    if (pages[place] === view.page && pages[place - 1] === from) votes++;
  }
  if (votes > MAX_VOTES) return;
  const weight = stepWeight(data.positions, view);
  countStep(data.counts, from, view.page, view.time, weight);
  addPair(data.steps, from, view.page, [weight, weight, weight], view.time, widthOf(data, from));
}

function recordCovisits(data: TrafficData, pages: readonly PageId[], time: number): void {
  const last = pages.length - 1;
  const page = pages[last];
  if (pages.indexOf(page) < last) return;
  for (let distance = 1; distance <= Math.min(last, COVISIT_REACH); distance++) {
    const earlier = pages[last - distance];
    if (pages.includes(earlier, last - distance + 1)) continue;
    addPair(data.covisits, earlier, page, [1 / distance, 0, 1], time, widthOf(data, earlier));
    addPair(data.covisits, page, earlier, [0, 1 / distance, 1], time, widthOf(data, page));
  }
}

/** A visit too long for one walk goes on in another, which repeats enough of it for chains and votes to be counted. */
function recordWalk({ walks }: TrafficData, { pages, walk, stored }: Place): number {
  const fits = walk !== ABSENT && pages.length < WALK_CELLS;
  const current = fits ? walk : beginWalk(walks);
  const first = fits ? stored : Math.max(0, pages.length - Math.max(MAX_CHAIN, 2 * MAX_VOTES + 1));
  for (let place = first; place < pages.length; place++) extendWalk(walks, current, pages[place]);
  return current;
}

function widthOf({ pageCount, counts }: TrafficData, page: PageId): number {
  return Math.max(MIN_WIDTH, PAIR_BUDGET / pageCount, countOf(counts, page, COUNT.views) / VIEWS_PER_ENTRY);
}

import { withLength, withRoom } from "../../core/arrays.js";
import { ABSENT, createKeyTable, getKey, type KeyTable, reserveKeys, setKey } from "../../core/key-table.js";
import { SECOND } from "../../core/time.js";
import type { View } from "../../core/view.js";
import { DETAIL_BITS, packDetails, unpackDetails } from "./details.js";
import { createLists, type Lists, listAt, setList } from "./lists.js";

/** A view in a visitor's history. Its time is to the second, and its reading time to a tenth. */
export interface PastView extends Pick<View, "page" | "time" | "seconds" | "source" | "position" | "list"> {
  chain: number;
}

/** The site's latest views by known visitors, numbered from 1, each linked to the same visitor's view before. */
export interface Histories {
  visitors: KeyTable;
  /** For each visitor, the latest view's number and the count of views. */
  heads: Uint32Array;
  /** A ring. */
  cells: Uint32Array;
  count: number;
  lists: Lists;
}

const FIELDS = 4;
const [PAGE, TIME, DETAILS, EARLIER] = [0, 1, 2, 3];
const HAS_LIST = 1 << 30;
const MAX_VIEWS = 6_000_000;
/** How far back a late view, or a late reading time, looks for its place. */
const MAX_SEARCH = 200;

/** Room that is never written takes no memory, so `views` may be generous. */
export function createHistories(views: number): Histories {
  return {
    visitors: createKeyTable(),
    heads: new Uint32Array(0),
    cells: new Uint32Array(FIELDS * Math.min(2 * views, MAX_VIEWS)),
    count: 0,
    lists: createLists(),
  };
}

/** Leaves room for so many visitors and views. */
export function fitHistories(histories: Histories, visitors: number, views: number): void {
  reserveKeys(histories.visitors, visitors);
  histories.heads = withLength(histories.heads, 2 * visitors);
  histories.cells = withLength(histories.cells, FIELDS * Math.min(views, MAX_VIEWS));
}

export function addToHistory(histories: Histories, visitorKey: number, view: View, chain: number): void {
  let visitor = getKey(histories.visitors, visitorKey);
  if (visitor === ABSENT) {
    visitor = histories.visitors.size;
    setKey(histories.visitors, visitorKey, visitor);
    histories.heads = withRoom(histories.heads, 2 * visitor + 2);
  }
  const number = ++histories.count;
  histories.cells = withRoom(histories.cells, FIELDS * Math.min(number + 1, MAX_VIEWS));
  const { cells, heads } = histories;
  const time = secondOf(view);
  let later = 0;
  let earlier = heads[2 * visitor];
  for (let hop = 0; hop < MAX_SEARCH && isKept(histories, earlier) && cells[cellOf(earlier) + TIME] > time; hop++) {
    later = earlier;
    earlier = cells[cellOf(earlier) + EARLIER];
  }
  if (later === 0) heads[2 * visitor] = number;
  else cells[cellOf(later) + EARLIER] = number;
  heads[2 * visitor + 1]++;
  cells[cellOf(number) + PAGE] = view.page;
  cells[cellOf(number) + TIME] = time;
  cells[cellOf(number) + EARLIER] = earlier;
  writeDetails(histories, number, view, chain);
}

/** Keeps the longer reading time, and takes whatever else the view now says. */
export function reviseHistory(histories: Histories, visitorKey: number, view: View): void {
  const time = secondOf(view);
  for (const number of latestViews(histories, visitorKey, MAX_SEARCH)) {
    if (pageOfView(histories, number) !== view.page || histories.cells[cellOf(number) + TIME] !== time) continue;
    const known = pastView(histories, number);
    const revised = {
      ...view,
      seconds: known.seconds === undefined ? view.seconds : Math.max(known.seconds, view.seconds ?? 0),
      source: view.source ?? known.source,
      position: view.position ?? known.position,
      list: view.list ?? known.list,
    };
    writeDetails(histories, number, revised, known.chain);
    return;
  }
}

export function eraseHistory(histories: Histories, visitorKey: number): void {
  const visitor = getKey(histories.visitors, visitorKey);
  if (visitor === ABSENT) return;
  for (const number of latestViews(histories, visitorKey, MAX_VIEWS)) {
    histories.cells.fill(0, cellOf(number), cellOf(number) + FIELDS);
  }
  histories.heads.fill(0, 2 * visitor, 2 * visitor + 2);
}

export function historyLength({ visitors, heads }: Histories, visitorKey: number): number {
  const visitor = getKey(visitors, visitorKey);
  return visitor === ABSENT ? 0 : heads[2 * visitor + 1];
}

/** The numbers of a visitor's views, newest first. */
export function latestViews(histories: Histories, visitorKey: number, max: number): number[] {
  const visitor = getKey(histories.visitors, visitorKey);
  const numbers: number[] = [];
  let number = visitor === ABSENT ? 0 : histories.heads[2 * visitor];
  for (; numbers.length < max && isKept(histories, number); number = histories.cells[cellOf(number) + EARLIER]) {
    numbers.push(number);
  }
  return numbers;
}

export function pastView(histories: Histories, number: number): PastView {
  const details = histories.cells[cellOf(number) + DETAILS];
  const view: PastView = {
    page: pageOfView(histories, number),
    time: histories.cells[cellOf(number) + TIME] * SECOND,
    chain: (details & ~HAS_LIST) >> DETAIL_BITS,
  };
  unpackDetails(details, view);
  if (details & HAS_LIST) view.list = listAt(histories.lists, number);
  return view;
}

function pageOfView({ cells }: Histories, number: number): number {
  return cells[cellOf(number) + PAGE] | 0;
}

function writeDetails(histories: Histories, number: number, view: View, chain: number): void {
  histories.cells[cellOf(number) + DETAILS] = packDetails(view) | (chain << DETAIL_BITS) | (view.list ? HAS_LIST : 0);
  if (view.list) setList(histories.lists, number, view.list);
}

function isKept({ count }: Histories, number: number): boolean {
  return number > Math.max(0, count - MAX_VIEWS);
}

function cellOf(number: number): number {
  return (number % MAX_VIEWS) * FIELDS;
}

function secondOf({ time }: View): number {
  return Math.max(0, Math.floor(time / SECOND));
}

import { giveWay } from "../../core/give-way.js";
import { ABSENT, createKeyTable, getKey, setKey } from "../../core/key-table.js";
import type { PageId } from "../../core/page.js";
import { type StringTable, stringAt } from "../../core/string-table.js";
import type { Impression, View } from "../../core/view.js";
import { ascendingOrder, Column } from "./column.js";
import { DETAIL_BITS, packDetails, unpackDetails } from "./details.js";
import { createLists, type Lists, listAt, setList } from "./lists.js";
import { NOBODY, outlastsPause, visitKeyOf, visitorKeyOf } from "./visit-key.js";

/** The views of some time in columns, oldest first. A number that is missing is `ABSENT`. */
export interface Log {
  size: number;
  /** One more than the highest page number. */
  pageCount: number;
  page: Int32Array;
  time: Float64Array;
  /** The page before, whether the view named it or its visit implies it. */
  from: Int32Array;
  /** The index of the view before, in the same visit. */
  previous: Int32Array;
  /** The number of the view's pair of visitor and session name. */
  walker: Int32Array;
  details: Int32Array;
  lists: Lists;
  walkers: { key: Float64Array; visitor: Int32Array };
  visitors: { key: Float64Array; names: StringTable };
  /** Those of our own box, oldest first, without their visitors. */
  impressions: { time: Float64Array; clicked: Uint8Array; items: Lists };
}

interface LogBuilder {
  /** In any order. Views of the same time keep the order that they came in. */
  add(view: View): void;
  addImpression(impression: Impression): void;
  finish(): Log;
}

/** In `details`: the view did not say what came before it. */
const UNNAMED = 1 << DETAIL_BITS;

export function createLogBuilder(): LogBuilder {
  const [page, from, walker, details] = Array.from({ length: 4 }, () => new Column(Int32Array));
  const time = new Column(Float64Array);
  const lists = createLists();
  const people = createPeople();
  const shown = { time: new Column(Float64Array), clicked: new Column(Uint8Array), items: createLists() };
  let pageCount = 0;
  return {
    add(view) {
      giveWay();
      if (view.list) setList(lists, page.length, view.list);
      page.push(view.page);
      time.push(view.time);
      from.push(view.from ?? ABSENT);
      walker.push(people.walkerOf(view));
      details.push(packDetails(view) | (view.from === undefined ? UNNAMED : 0));
      pageCount = Math.max(pageCount, view.page + 1, (view.from ?? 0) + 1);
    },
    addImpression(impression) {
      if (impression.source !== "recommendation") return;
      setList(shown.items, shown.time.length, impression.items);
      shown.time.push(impression.time);
      shown.clicked.push(impression.clicked ?? 0);
    },
    finish() {
      const order = ascendingOrder(time);
      const shownOrder = ascendingOrder(shown.time);
      return linkVisits({
        size: order.length,
        pageCount,
        ...people.finish(),
        time: time.drain(order),
        page: page.drain(order),
        from: from.drain(order),
        walker: walker.drain(order),
        details: details.drain(order),
        lists: reorder(lists, order),
        previous: new Int32Array(order.buffer),
        impressions: {
          time: shown.time.drain(shownOrder),
          clicked: shown.clicked.drain(shownOrder),
          items: reorder(shown.items, shownOrder),
        },
      });
    },
  };
}

/** Numbers the visitors, and the pairs of visitor and session name. */
function createPeople() {
  let numbers = { walkers: createKeyTable(), visitors: createKeyTable() };
  const walkers = { key: new Column(Float64Array), visitor: new Column(Int32Array) };
  const visitors = { key: new Column(Float64Array), bytes: new Column(Uint8Array), offsets: new Column(Uint32Array) };
  visitors.offsets.push(0);

  function visitorOf(name: string, key: number): number {
    const known = getKey(numbers.visitors, key);
    if (known !== ABSENT) return known;
    setKey(numbers.visitors, key, visitors.key.length);
    visitors.key.push(key);
    for (const byte of Buffer.from(name)) visitors.bytes.push(byte);
    visitors.offsets.push(visitors.bytes.length);
    return visitors.key.length - 1;
  }

  return {
    walkerOf(view: View): number {
      const visitorKey = visitorKeyOf(view);
      const key = visitKeyOf(view, visitorKey);
      if (key === NOBODY) return ABSENT;
      const known = getKey(numbers.walkers, key);
      if (known !== ABSENT) return known;
      setKey(numbers.walkers, key, walkers.key.length);
      walkers.key.push(key);
      walkers.visitor.push(view.visitor === undefined ? ABSENT : visitorOf(view.visitor, visitorKey));
      return walkers.key.length - 1;
    },
    finish(): Pick<Log, "walkers" | "visitors"> {
      numbers = { walkers: createKeyTable(), visitors: createKeyTable() };
      const names = { bytes: visitors.bytes.drain(), offsets: visitors.offsets.drain() };
      return {
        walkers: { key: walkers.key.drain(), visitor: walkers.visitor.drain() },
        visitors: { key: visitors.key.drain(), names },
      };
    },
  };
}

function reorder(lists: Lists, order: Uint32Array): Lists {
  const starts = createKeyTable(lists.starts.size);
  for (let row = 0; row < order.length && starts.size < lists.starts.size; row++) {
    const start = getKey(lists.starts, order[row] + 1);
    if (start !== ABSENT) setKey(starts, row + 1, start);
  }
  return { ...lists, starts };
}

function linkVisits(log: Log): Log {
  const latest = new Int32Array(log.walkers.key.length).fill(ABSENT);
  for (let index = 0; index < log.size; index++) {
    const walker = log.walker[index];
    const last = walker === ABSENT ? ABSENT : latest[walker];
    const continues =
      last !== ABSENT &&
      outlastsPause(log.walkers.key[walker], visitorKeyAt(log, index), log.time[index] - log.time[last]);
    log.previous[index] = continues ? last : ABSENT;
    if (continues && log.details[index] & UNNAMED) log.from[index] = log.page[last];
    if (walker !== ABSENT) latest[walker] = index;
  }
  return log;
}

/** The visitor's number in `log.visitors`, or `ABSENT`. */
export function visitorNumberAt(log: Log, index: number): number {
  return log.walker[index] === ABSENT ? ABSENT : log.walkers.visitor[log.walker[index]];
}

export function visitorKeyAt(log: Log, index: number): number {
  const visitor = visitorNumberAt(log, index);
  return visitor === ABSENT ? NOBODY : log.visitors.key[visitor];
}

export function visitKeyAt(log: Log, index: number): number {
  return log.walker[index] === ABSENT ? NOBODY : log.walkers.key[log.walker[index]];
}

export function visitorAt(log: Log, index: number): string | undefined {
  const visitor = visitorNumberAt(log, index);
  return visitor === ABSENT ? undefined : stringAt(log.visitors.names, visitor);
}

/** A view without the names of its visitor and session. Its predecessor is filled in, unless that may be older than the log. */
export function viewAt(log: Log, index: number): View {
  const view: View = { page: log.page[index], time: log.time[index], from: null };
  if (log.from[index] !== ABSENT) view.from = log.from[index];
  else if (log.details[index] & UNNAMED) view.from = undefined;
  unpackDetails(log.details[index], view);
  if (log.lists.used > 0) view.list = listAt(log.lists, index);
  return view;
}

/** The last `max` pages seen before a view in its visit, oldest first. */
export function pagesBefore(log: Log, index: number, max: number): PageId[] {
  const pages: PageId[] = [];
  for (let view = log.previous[index]; view !== ABSENT && pages.length < max; view = log.previous[view]) {
    pages.push(log.page[view]);
  }
  return pages.reverse();
}

import { withRoom } from "../../core/arrays.js";
import type { PageId } from "../../core/page.js";
import { createRowPool, type RowPool, reserveRows, widenRow } from "./row-pool.js";

/**
 * For each page, a bounded row of other pages with three counts each. A count may fade with time: it is stored as it
 * would stand at the row's own `epoch`, so that adding to one entry leaves the others alone.
 */
export interface Pairs extends RowPool<Float32Array> {
  epoch: Float64Array;
  /** For each count, one over the time in which it falls to 1/e. */
  fading: [number, number, number];
}

/** An entry is the other page, then its counts. */
export const ENTRY = 4;
const FIRST_ROOM = 4 * ENTRY;
/** Stored counts reach e to this power before their row gets a new epoch, well within 32-bit floats. */
const MAX_EXPONENT = 40;
export const MAX_ENTRIES = 512;
const strengths = new Float32Array(MAX_ENTRIES);
const sorted = new Float32Array(MAX_ENTRIES);

export function createPairs(pages: number, fading: Pairs["fading"]): Pairs {
  return { ...createRowPool(new Float32Array(4096), pages), epoch: new Float64Array(pages), fading };
}

export function reservePairs(pairs: Pairs, pages: number): void {
  reserveRows(pairs, pages);
  pairs.epoch = withRoom(pairs.epoch, pages);
}

/** What to multiply a row's stored counts by, to have them as they stand at `now`. @param count From 1 to 3. */
export function fadeOf(pairs: Pairs, page: PageId, count: number, now: number): number {
  const rate = pairs.fading[count - 1];
  return rate === 0 ? 1 : Math.exp((pairs.epoch[page] - now) * rate);
}

/** @param width How many entries the row may hold. When it is full, the weakest quarter makes way. */
export function addPair(
  pairs: Pairs,
  page: PageId,
  other: PageId,
  amounts: readonly [number, number, number],
  time: number,
  width: number,
): void {
  const { fading, epoch } = pairs;
  if (pairs.length[page] === 0) epoch[page] = time;
  else if ((time - epoch[page]) * Math.max(fading[0], fading[1], fading[2]) > MAX_EXPONENT)
    moveEpoch(pairs, page, time);
  const entry = entryOf(pairs, page, other, time, width);
  for (let count = 1; count < ENTRY; count++) {
    pairs.cells[entry + count] += amounts[count - 1] / Math.min(fadeOf(pairs, page, count, time), Number.MAX_VALUE);
  }
}

function entryOf(pairs: Pairs, page: PageId, other: PageId, time: number, width: number): number {
  const { cells, start, length, room } = pairs;
  for (let entry = start[page], end = entry + length[page]; entry < end; entry += ENTRY) {
    if (cells[entry] === other) return entry;
  }
  if (length[page] === room[page]) {
    const wider = Math.max(FIRST_ROOM, 2 * room[page]);
    if (wider <= ENTRY * Math.min(width, MAX_ENTRIES)) widenRow(pairs, page, wider);
    else dropWeakest(pairs, page, Math.max(time, pairs.epoch[page]));
  }
  const entry = start[page] + length[page];
  length[page] += ENTRY;
  pairs.cells[entry] = other;
  for (let count = 1; count < ENTRY; count++) pairs.cells[entry + count] = 0;
  return entry;
}

function moveEpoch(pairs: Pairs, page: PageId, time: number): void {
  const { cells, start, length } = pairs;
  for (let count = 1; count < ENTRY; count++) {
    const fade = fadeOf(pairs, page, count, time);
    if (fade === 1) continue;
    for (let entry = start[page]; entry < start[page] + length[page]; entry += ENTRY) cells[entry + count] *= fade;
  }
  pairs.epoch[page] = time;
}

/** Of equally weak entries the oldest go first, so that a row follows a site that changes. */
function dropWeakest(pairs: Pairs, page: PageId, time: number): void {
  moveEpoch(pairs, page, time);
  const { cells } = pairs;
  const start = pairs.start[page];
  const size = pairs.length[page] / ENTRY;
  for (let place = 0, entry = start; place < size; place++, entry += ENTRY) {
    strengths[place] = cells[entry + 1] + cells[entry + 2] + cells[entry + 3];
    sorted[place] = strengths[place];
  }
  const floor = sorted.subarray(0, size).sort()[size / 4 - 1];
  let ties = size / 4 - sorted.indexOf(floor);
  let kept = start;
  for (let place = 0, entry = start; place < size; place++, entry += ENTRY) {
    if (strengths[place] < floor || (strengths[place] === floor && ties-- > 0)) continue;
    for (let cell = 0; cell < ENTRY; cell++) cells[kept++] = cells[entry + cell];
  }
  pairs.length[page] = kept - start;
}

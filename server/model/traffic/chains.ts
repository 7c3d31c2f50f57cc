import { mixBits } from "../../core/hash.js";
import { clamp } from "../../core/numbers.js";
import type { PageId } from "../../core/page.js";
import { NOBODY } from "./visit-key.js";

/** Longer runs count as this long. */
export const MAX_CHAIN = 6;

// A slot holds 20 bits of a run's hash and 12 of its only walker's, or SEVERAL once a second one has walked it.
const WALKER_MASK = 0xfff;
const SEVERAL = WALKER_MASK;
const WAYS = 4;

/** Who has walked each run of pages, in a table of fixed size that forgets rare runs first. */
export function createChains(expectedViews: number): Int32Array {
  return new Int32Array(2 ** Math.ceil(Math.log2(clamp(4 * expectedViews, 2 ** 17, 2 ** 23))));
}

/**
 * Argo's Cc (Alves and Filgueiras): the longest ending of the last `run` pages that someone else has also walked.
 *
 * @param records Notes this walker's runs too.
 */
export function longestChain(
  table: Int32Array,
  pages: readonly PageId[],
  run: number,
  walkerKey: number,
  records: boolean,
): number {
  const walker = walkerKey === NOBODY ? SEVERAL : 1 + (walkerKey % (SEVERAL - 1));
  let place = mixBits(pages[pages.length - 1] + 1);
  let check = pages[pages.length - 1];
  let chain = 1;
  for (let length = 2; length <= Math.min(run, pages.length, MAX_CHAIN); length++) {
    place = mixBits(place + pages[pages.length - length] + 1);
    check = mixBits(Math.imul(check, 0x9e3779b1) ^ pages[pages.length - length]);
    const mark = check & ~WALKER_MASK;
    const slot = slotOf(table, place, mark);
    const known = table[slot] !== 0 && (table[slot] & ~WALKER_MASK) === mark;
    const shared = known && (walker === SEVERAL || (table[slot] & WALKER_MASK) !== walker);
    if (shared && chain === length - 1) chain = length;
    if (records) table[slot] = mark | (shared ? SEVERAL : walker);
  }
  return chain;
}

/** The run's own slot, else an empty one, else that of a run with one walker. */
function slotOf(table: Int32Array, place: number, mark: number): number {
  const first = place & (table.length - WAYS);
  let spare = first + (mark >>> 30);
  for (let slot = first; slot < first + WAYS; slot++) {
    if (table[slot] === 0 || (table[slot] & ~WALKER_MASK) === mark) return slot;
    if ((table[spare] & WALKER_MASK) === SEVERAL) spare = slot;
  }
  return spare;
}

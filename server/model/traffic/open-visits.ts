import { mixBits } from "../../core/hash.js";
import { ABSENT } from "../../core/key-table.js";
import { clamp } from "../../core/numbers.js";
import type { PageId } from "../../core/page.js";
import { NOBODY } from "./visit-key.js";

/** Where a visit stands after its latest view. */
interface OpenVisit {
  time: number;
  page: PageId;
  /** Its number among the walks, once it has two pages. */
  walk: number;
  /** How many of its last pages each led to the next. */
  run: number;
}

const FIELDS = 6;
const [KEY, VISITOR, TIME, PAGE, WALK, RUN] = [0, 1, 2, 3, 4, 5];
const WAYS = 8;

/** A table of fixed size, in which a new visit takes the place of one that has long been idle. */
export function createOpenVisits(expectedViews: number): Float64Array {
  const size = 2 ** Math.ceil(Math.log2(clamp(expectedViews / 16, 2 ** 13, 2 ** 17)));
  return new Float64Array(size * FIELDS);
}

export function findVisit(table: Float64Array, key: number): OpenVisit | undefined {
  const slot = key === NOBODY ? ABSENT : slotOf(table, key);
  if (slot === ABSENT || table[slot + KEY] !== key) return undefined;
  return { time: table[slot + TIME], page: table[slot + PAGE], walk: table[slot + WALK], run: table[slot + RUN] };
}

export function saveVisit(table: Float64Array, key: number, visitorKey: number, visit: OpenVisit): void {
  const slot = slotOf(table, key);
  table[slot + KEY] = key;
  table[slot + VISITOR] = visitorKey;
  table[slot + TIME] = visit.time;
  table[slot + PAGE] = visit.page;
  table[slot + WALK] = visit.walk;
  table[slot + RUN] = visit.run;
}

export function closeVisitsOf(table: Float64Array, visitorKey: number): void {
  for (let slot = 0; slot < table.length; slot += FIELDS) {
    if (table[slot + VISITOR] === visitorKey) table.fill(0, slot, slot + FIELDS);
  }
}

function slotOf(table: Float64Array, key: number): number {
  const first = (mixBits(key | 0) & (table.length / FIELDS - WAYS)) * FIELDS;
  let idlest = first;
  for (let slot = first; slot < first + WAYS * FIELDS; slot += FIELDS) {
    if (table[slot + KEY] === key) return slot;
    if (table[slot + TIME] < table[idlest + TIME]) idlest = slot;
  }
  return idlest;
}

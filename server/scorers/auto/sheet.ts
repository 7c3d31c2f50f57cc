import { withRoom } from "../../core/arrays.js";
import type { PageId } from "../../core/page.js";
import type { Feature } from "./features.js";

/** A level is a feature's logarithm in one byte, twelve to a doubling. This is one level in natural logarithms. */
export const LEVEL = Math.LN2 / 12;

/** A float's exponent and first four binary digits. */
const LEADING_BITS = 19;
const BUCKETS = 4096;
const levelTables = new Map<number, Uint8Array>();

/** The level of every value by its leading bits: `Math.log` would take longer than all the rest of a request. */
function levelTable(unit: number): Uint8Array {
  let table = levelTables.get(unit);
  if (!table) {
    const values = new Float32Array(Int32Array.from({ length: BUCKETS }, (_, bucket) => bucket << LEADING_BITS).buffer);
    table = Uint8Array.from(values, (value) => Math.min(Math.round(Math.log1p(value / unit) / LEVEL), 255));
    levelTables.set(unit, table);
  }
  return table;
}

/**
 * The candidates of one request and their features, reused from request to request. Candidates have the slots from 1;
 * every other page has slot 0, whose cells take what is written there and are never read.
 */
export class Sheet {
  /** By slot. Entry 0 is not a candidate. */
  pages = new Int32Array(256);
  size = 0;
  slots = new Int32Array(0);
  /** Column after column. Only those in `measured` hold anything. */
  values = new Float32Array(0);
  /** The columns' levels, laid out like `values`, once `grade` has seen them. */
  levels = new Uint8Array(0);
  /** Each column's mean level: over all candidates if the screen weighed it, else over the shortlist. */
  readonly means: Float64Array;
  measured: number[] = [];
  private readonly isMeasured: Uint8Array;
  private readonly tables: Uint8Array[];
  private bits = new Int32Array(0);

  constructor(readonly features: readonly Feature[]) {
    this.isMeasured = new Uint8Array(features.length);
    this.tables = features.map(({ unit }) => levelTable(unit));
    this.means = new Float64Array(features.length);
  }

  clear(pageCount: number): void {
    for (let slot = 1; slot <= this.size; slot++) this.slots[this.pages[slot]] = 0;
    this.size = 0;
    this.slots = withRoom(this.slots, pageCount);
    this.isMeasured.fill(0);
    this.measured = [];
  }

  /** Candidates are added before any column is begun. */
  add(page: PageId): void {
    if (++this.size === this.pages.length) this.pages = withRoom(this.pages, this.size + 1);
    if (page >= this.slots.length) this.slots = withRoom(this.slots, page + 1);
    this.pages[this.size] = page;
    this.slots[page] = this.size;
  }

  /** Makes room for the columns, once the candidates are in. */
  close(): void {
    this.values = withRoom(this.values, this.features.length * (this.size + 1));
    this.values.fill(0, 0, this.features.length * (this.size + 1));
    if (this.bits.length !== this.values.length) this.bits = new Int32Array(this.values.buffer);
    this.levels = withRoom(this.levels, this.features.length * (this.size + 1));
  }

  /** Where a feature's column starts in `values`. A feature that nobody asks for is 0, and costs nothing. */
  column(feature: number): number {
    const start = feature * (this.size + 1);
    if (this.isMeasured[feature]) return start;
    this.isMeasured[feature] = 1;
    this.measured.push(feature);
    return start;
  }

  value(feature: number, slot: number): number {
    return this.values[feature * (this.size + 1) + slot];
  }

  /** Turns a column into levels for all candidates, and adds them, weighted, to their scores by slot. */
  grade(feature: number, weight: number, scores: Float64Array): void {
    const { bits, levels, size } = this;
    const start = feature * (size + 1);
    const table = this.tables[feature];
    let sum = 0;
    for (let slot = 1; slot <= size; slot++) {
      const level = table[(bits[start + slot] >> LEADING_BITS) & (BUCKETS - 1)];
      levels[start + slot] = level;
      scores[slot] += weight * level;
      sum += level;
    }
    this.means[feature] = sum / size;
  }

  /** Writes a column's levels for some slots into a block from `first` on, and returns their mean. */
  writeLevels(feature: number, slots: readonly number[], into: Uint8Array, first: number): number {
    const { bits } = this;
    const start = feature * (this.size + 1);
    const table = this.tables[feature];
    let sum = 0;
    for (let place = 0; place < slots.length; place++) {
      const level = table[(bits[start + slots[place]] >> LEADING_BITS) & (BUCKETS - 1)];
      into[first + place] = level;
      sum += level;
    }
    return sum / slots.length;
  }
}

import { withRoom } from "../../core/arrays.js";
import type { PageId } from "../../core/page.js";
import type { Feature } from "./features.js";

/** A level is a feature's logarithm in one byte, twelve to a doubling. This is one level in natural logarithms. */
export const LEVEL = Math.LN2 / 12;

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);
const BITS_OF_ONE = 0x3f800000;

/** Reads the logarithm off the float's exponent and first digits: `Math.log` would take a third of a request. */
function levelOf(ratio: number): number {
  float[0] = 1 + ratio;
  return Math.min(Math.imul((floatBits[0] - BITS_OF_ONE + 0x50000) >> 16, 12) >> 7, 255);
}

/**
 * The candidates of one request and their features, reused from request to request. Candidates have the slots from 1;
 * every other page has slot 0, so that a sparse row can be added to a column without a test for each entry.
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
  /** Each column's mean level. */
  readonly means: Float64Array;
  measured: number[] = [];
  private readonly isMeasured: Uint8Array;

  constructor(readonly features: readonly Feature[]) {
    this.isMeasured = new Uint8Array(features.length);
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
    this.levels = withRoom(this.levels, this.features.length * (this.size + 1));
  }

  /** Where a feature's column starts in `values`. A feature that nobody asks for is 0, and costs nothing. */
  column(feature: number): number {
    const start = feature * (this.size + 1);
    if (this.isMeasured[feature]) return start;
    this.isMeasured[feature] = 1;
    this.measured.push(feature);
    this.values.fill(0, start, start + this.size + 1);
    return start;
  }

  value(feature: number, slot: number): number {
    return this.isMeasured[feature] ? this.values[feature * (this.size + 1) + slot] : 0;
  }

  /** Turns a column into levels for all candidates, and adds them, weighted, to their scores by slot. */
  grade(feature: number, weight: number, scores: Float64Array): void {
    const { values, levels, size } = this;
    const start = feature * (size + 1);
    const scale = 1 / this.features[feature].unit;
    let sum = 0;
    for (let slot = 1; slot <= size; slot++) {
      const level = levelOf(values[start + slot] * scale);
      levels[start + slot] = level;
      scores[slot] += weight * level;
      sum += level;
    }
    this.means[feature] = sum / size;
  }

  /** Writes a column's levels for some slots into `rows`, one row to a slot, and returns their mean. */
  writeLevels(feature: number, slots: readonly number[], rows: Uint8Array, width: number): number {
    const { values } = this;
    const start = feature * (this.size + 1);
    const scale = 1 / this.features[feature].unit;
    let sum = 0;
    for (let place = 0; place < slots.length; place++) {
      const level = levelOf(values[start + slots[place]] * scale);
      rows[place * width + feature] = level;
      sum += level;
    }
    return sum / slots.length;
  }
}

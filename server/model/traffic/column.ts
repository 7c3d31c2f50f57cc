import type { NumberArray } from "../../core/arrays.js";

const CHUNK_BITS = 16;
const CHUNK = 2 ** CHUNK_BITS;

/** Numbers that grow in chunks, so that ten million of them are never held twice over while they arrive. */
export class Column<List extends NumberArray> {
  length = 0;
  private chunks: List[] = [];

  constructor(private readonly type: new (length: number) => List) {}

  push(value: number): void {
    if (this.length % CHUNK === 0) this.chunks.push(new this.type(CHUNK));
    this.chunks[this.length >> CHUNK_BITS][this.length++ % CHUNK] = value;
  }

  at(index: number): number {
    return this.chunks[index >> CHUNK_BITS][index % CHUNK];
  }

  /** Hands over the numbers, in the given order of their places or else as they came, and keeps none. */
  drain(order?: Uint32Array): List {
    const list = new this.type(this.length);
    for (let index = 0; index < list.length; index++) list[index] = this.at(order ? order[index] : index);
    this.chunks = [];
    this.length = 0;
    return list;
  }
}

/** The places of a column's numbers, smallest first, with equal numbers in their first order. A radix sort. */
export function ascendingOrder(column: Column<Float64Array>): Uint32Array {
  let order = new Uint32Array(column.length);
  let [least, most, sorted] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, true];
  for (let index = 0; index < order.length; index++) {
    const value = column.at(index);
    order[index] = index;
    sorted &&= value >= most;
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  if (sorted) return order;
  let spare = new Uint32Array(order.length);
  for (let unit = 1; unit <= Math.max(1, most - least); unit *= CHUNK) {
    const digitAt = (index: number) => ((column.at(index) - least) / unit) & (CHUNK - 1);
    const starts = new Uint32Array(CHUNK + 1);
    for (let index = 0; index < order.length; index++) starts[digitAt(index) + 1]++;
    for (let digit = 0; digit < CHUNK; digit++) starts[digit + 1] += starts[digit];
    for (let place = 0; place < order.length; place++) spare[starts[digitAt(order[place])]++] = order[place];
    [order, spare] = [spare, order];
  }
  return order;
}

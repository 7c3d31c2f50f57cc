import type { WeightedRows } from "../../../core/sparse-rows.js";

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

/** Adds `factor` times `source` to `target`. */
export function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  for (let index = 0; index < target.length; index++) target[index] += factor * source[index];
}

// Fitting spends most of its time in the next two loops, which run nearly twice as fast unrolled.

export function rowDot({ offsets, columns, weights }: WeightedRows, row: number, vector: Float64Array): number {
  const end = offsets[row + 1] | 0;
  let at = offsets[row] | 0;
  let sum = 0;
  for (; at + 3 < end; at += 4) {
    sum +=
      weights[at] * vector[columns[at]] +
      weights[at + 1] * vector[columns[at + 1]] +
      weights[at + 2] * vector[columns[at + 2]] +
      weights[at + 3] * vector[columns[at + 3]];
  }
  for (; at < end; at++) sum += weights[at] * vector[columns[at]];
  return sum;
}

/** Adds `factor` times a row to `target`. */
export function addRow(
  target: Float64Array,
  factor: number,
  { offsets, columns, weights }: WeightedRows,
  row: number,
): void {
  const end = offsets[row + 1] | 0;
  let at = offsets[row] | 0;
  for (; at + 3 < end; at += 4) {
    target[columns[at]] += factor * weights[at];
    target[columns[at + 1]] += factor * weights[at + 1];
    target[columns[at + 2]] += factor * weights[at + 2];
    target[columns[at + 3]] += factor * weights[at + 3];
  }
  for (; at < end; at++) target[columns[at]] += factor * weights[at];
}

/** X·v: a number for each row. */
export function multiply(rows: WeightedRows, vector: Float64Array): Float64Array {
  const product = new Float64Array(rows.offsets.length - 1);
  for (let row = 0; row < product.length; row++) product[row] = rowDot(rows, row, vector);
  return product;
}

/** Xᵀ·v: a number for each of `width` columns. */
export function multiplyTransposed(rows: WeightedRows, vector: Float64Array, width: number): Float64Array {
  const product = new Float64Array(width);
  for (let row = 0; row < vector.length; row++) addRow(product, vector[row], rows, row);
  return product;
}

/** Rows of `width` numbers each, or of none where `valuesOf` gives nothing. */
export function denseRows(
  count: number,
  width: number,
  valuesOf: (row: number) => ArrayLike<number> | undefined,
): WeightedRows {
  const offsets = new Uint32Array(count + 1);
  const weights = new Float32Array(count * width);
  for (let row = 0; row < count; row++) {
    const values = valuesOf(row);
    if (values) weights.set(values, offsets[row]);
    offsets[row + 1] = offsets[row] + (values ? width : 0);
  }
  const columns = new Int32Array(offsets[count]);
  for (let at = 0; at < columns.length; at++) columns[at] = at % width;
  return { offsets, columns, weights: weights.slice(0, columns.length) };
}

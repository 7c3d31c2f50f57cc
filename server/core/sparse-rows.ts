/** Lists of numbers, packed: row `r` is `columns[offsets[r]]` up to `columns[offsets[r + 1]]`. */
export interface SparseRows {
  offsets: Uint32Array;
  columns: Int32Array;
}

/** Sparse rows with a weight beside each column. */
export interface WeightedRows extends SparseRows {
  weights: Float32Array;
}

export function packRows(rows: readonly (ArrayLike<number> | undefined)[]): SparseRows {
  const offsets = new Uint32Array(rows.length + 1);
  for (let row = 0; row < rows.length; row++) offsets[row + 1] = offsets[row] + (rows[row]?.length ?? 0);
  const columns = new Int32Array(offsets[rows.length]);
  for (let row = 0; row < rows.length; row++) columns.set(rows[row] ?? [], offsets[row]);
  return { offsets, columns };
}

/** A view of one row; empty outside the rows. */
export function rowOf({ offsets, columns }: SparseRows, row: number): Int32Array {
  return row >= 0 && row + 1 < offsets.length
    ? columns.subarray(offsets[row], offsets[row + 1])
    : columns.subarray(0, 0);
}

export function rowLength({ offsets }: SparseRows, row: number): number {
  return row >= 0 && row + 1 < offsets.length ? offsets[row + 1] - offsets[row] : 0;
}

/** A view of one row's weights; empty outside the rows. */
export function weightsOf({ offsets, weights }: WeightedRows, row: number): Float32Array {
  return row >= 0 && row + 1 < offsets.length
    ? weights.subarray(offsets[row], offsets[row + 1])
    : weights.subarray(0, 0);
}

/** One more than the highest column in use. */
export function columnCount({ columns }: WeightedRows): number {
  let highest = -1;
  for (let at = 0; at < columns.length; at++) highest = Math.max(highest, columns[at]);
  return highest + 1;
}

/** Rows become columns, each new row in ascending order. Weights go along. */
export function transpose<Rows extends SparseRows | WeightedRows>(rows: Rows, columnCount: number): Rows {
  const offsets = new Uint32Array(columnCount + 1);
  for (const column of rows.columns) offsets[column + 1]++;
  for (let column = 0; column < columnCount; column++) offsets[column + 1] += offsets[column];
  const next = offsets.slice();
  const columns = new Int32Array(rows.columns.length);
  const source = "weights" in rows ? rows.weights : undefined;
  const weights = source && new Float32Array(source.length);
  for (let row = 0; row + 1 < rows.offsets.length; row++) {
    for (let entry = rows.offsets[row]; entry < rows.offsets[row + 1]; entry++) {
      const place = next[rows.columns[entry]]++;
      columns[place] = row;
      if (weights) weights[place] = source[entry];
    }
  }
  return (weights ? { offsets, columns, weights } : { offsets, columns }) as Rows;
}

export function packWeightedRows(
  rows: readonly (ArrayLike<number> | undefined)[],
  weightOf: (row: number, column: number, place: number) => number,
): WeightedRows {
  const { offsets, columns } = packRows(rows);
  const weights = new Float32Array(columns.length);
  for (let row = 0; row < rows.length; row++) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      weights[entry] = weightOf(row, columns[entry], entry - offsets[row]);
    }
  }
  return { offsets, columns, weights };
}

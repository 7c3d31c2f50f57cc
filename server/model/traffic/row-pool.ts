import { withRoom } from "../../core/arrays.js";

/** Rows that grow, all in one array. A row that outgrows its place moves to the end. */
export interface RowPool<Cells extends Float32Array | Int32Array> {
  cells: Cells;
  used: number;
  /** For each row: its first cell, the cells in use, and the cells that it has room for. */
  start: Uint32Array;
  length: Uint16Array;
  room: Uint16Array;
}

type AnyPool = RowPool<Float32Array | Int32Array>;

/** With less to spare after compacting, the pool grows, or it would soon be compacted again. */
const LEAST_SPARE = 0.2;

export function createRowPool<Cells extends Float32Array | Int32Array>(cells: Cells, rows: number): RowPool<Cells> {
  return { cells, used: 0, start: new Uint32Array(rows), length: new Uint16Array(rows), room: new Uint16Array(rows) };
}

export function reserveRows(pool: AnyPool, rows: number): void {
  pool.start = withRoom(pool.start, rows);
  pool.length = withRoom(pool.length, rows);
  pool.room = withRoom(pool.room, rows);
}

export function widenRow(pool: AnyPool, row: number, room: number): void {
  if (pool.used + room > pool.cells.length) {
    compact(pool);
    pool.cells = withRoom(pool.cells, Math.ceil(pool.used * (1 + LEAST_SPARE)) + room);
  }
  pool.cells.copyWithin(pool.used, pool.start[row], pool.start[row] + pool.length[row]);
  pool.start[row] = pool.used;
  pool.room[row] = room;
  pool.used += room;
}

/** Closes the gaps that moved rows left. */
export function compact(pool: AnyPool): void {
  const { cells, start, length, room } = pool;
  const rows = start.map((_, row) => row).filter((row) => room[row] > 0);
  pool.used = 0;
  for (const row of rows.sort((a, b) => start[a] - start[b])) {
    cells.copyWithin(pool.used, start[row], start[row] + length[row]);
    start[row] = pool.used;
    pool.used += room[row];
  }
}

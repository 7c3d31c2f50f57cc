import { withRoom } from "../../core/arrays.js";
import { sumOf } from "../../core/numbers.js";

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

export function createRowPool<Cells extends Float32Array | Int32Array>(cells: Cells, rows: number): RowPool<Cells> {
  return { cells, used: 0, start: new Uint32Array(rows), length: new Uint16Array(rows), room: new Uint16Array(rows) };
}

export function reserveRows(pool: AnyPool, rows: number): void {
  pool.start = withRoom(pool.start, rows);
  pool.length = withRoom(pool.length, rows);
  pool.room = withRoom(pool.room, rows);
}

export function widenRow(pool: AnyPool, row: number, room: number): void {
  if (pool.used + room > pool.cells.length) compact(pool, 0.5, room);
  pool.cells.copyWithin(pool.used, pool.start[row], pool.start[row] + pool.length[row]);
  pool.start[row] = pool.used;
  pool.room[row] = room;
  pool.used += room;
}

/** Closes the gaps that moved rows left, and leaves a share of the pool, and `extra` cells, to grow into. */
export function compact(pool: AnyPool, spareShare: number, extra: number): void {
  const { cells, start, length, room } = pool;
  const needed = sumOf(room);
  const type = cells.constructor as new (length: number) => typeof cells;
  pool.cells = new type(Math.ceil(needed * (1 + spareShare)) + extra);
  pool.used = 0;
  for (let row = 0; row < start.length; row++) {
    if (room[row] === 0) continue;
    pool.cells.set(cells.subarray(start[row], start[row] + length[row]), pool.used);
    start[row] = pool.used;
    pool.used += room[row];
  }
}

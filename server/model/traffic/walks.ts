import { withLength } from "../../core/arrays.js";
import type { PageId } from "../../core/page.js";
import { createRowPool, type RowPool, widenRow } from "./row-pool.js";

/** The most recent visits of two pages or more, numbered as they began. They name no visitor. */
export interface Walks {
  /** A ring. Each walk fills one cache line: its length, then its pages in order. */
  cells: Int32Array;
  count: number;
  /** For each page, the latest walks that hold it, oldest first. */
  byPage: RowPool<Int32Array>;
}

export const WALK_CELLS = 16;
export const MAX_WALKS = 2 ** 18;
const MAX_WALKS_BY_PAGE = 1024;

export function createWalks(pages: number): Walks {
  return { cells: new Int32Array(4096), count: 0, byPage: createRowPool(new Int32Array(4096), pages) };
}

export function oldestWalk(walks: Walks): number {
  return Math.max(0, walks.count - MAX_WALKS);
}

/** The cell that holds a walk's length. */
export function walkStart(walk: number): number {
  return (walk & (MAX_WALKS - 1)) * WALK_CELLS;
}

export function pagesOfWalk({ cells }: Walks, walk: number): PageId[] {
  const start = walkStart(walk);
  const pages: PageId[] = [];
  for (let cell = start + 1; cell <= start + cells[start]; cell++) pages.push(cells[cell]);
  return pages;
}

/** Leaves room for `count` walks. */
export function fitWalks(walks: Walks, count: number): void {
  walks.cells = withLength(walks.cells, Math.min(count, MAX_WALKS) * WALK_CELLS);
}

export function beginWalk(walks: Walks): number {
  if (walkStart(walks.count) === walks.cells.length) fitWalks(walks, 2 * walks.count);
  walks.cells[walkStart(walks.count)] = 0;
  return walks.count++;
}

export function extendWalk(walks: Walks, walk: number, page: PageId): void {
  const { cells } = walks;
  const start = walkStart(walk);
  const end = start + ++cells[start];
  cells[end] = page;
  if (cells.indexOf(page, start + 1) === end) indexWalk(walks, walk, page);
}

function indexWalk(walks: Walks, walk: number, page: PageId): void {
  const { byPage } = walks;
  const { start, length, room } = byPage;
  if (length[page] === room[page]) {
    const quarter = room[page] / 4;
    const stale = quarter > 0 && byPage.cells[start[page] + quarter - 1] < oldestWalk(walks);
    if (stale || room[page] === MAX_WALKS_BY_PAGE) {
      byPage.cells.copyWithin(start[page], start[page] + quarter, start[page] + length[page]);
      length[page] -= quarter;
    } else widenRow(byPage, page, Math.max(4, 2 * room[page]));
  }
  byPage.cells[start[page] + length[page]++] = walk;
}

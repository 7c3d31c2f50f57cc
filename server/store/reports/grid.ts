import { withRoom } from "../../core/arrays.js";

/** Named counts for each number from 0, such as a page's. A column may be too short for its last zeros. */
export type Grid<Column extends string> = Record<Column, Int32Array>;

export function createGrid<Column extends string>(columns: readonly Column[], rows = 0): Grid<Column> {
  return Object.fromEntries(columns.map((column) => [column, new Int32Array(rows)])) as Grid<Column>;
}

export function addTo<Column extends string>(grid: Grid<Column>, column: Column, row: number, count = 1): void {
  if (row >= grid[column].length) grid[column] = withRoom(grid[column], row + 1);
  grid[column][row] += count;
}

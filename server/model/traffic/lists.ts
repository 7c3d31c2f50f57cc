import { withRoom } from "../../core/arrays.js";
import { ABSENT, createKeyTable, getKey, type KeyTable, setKey } from "../../core/key-table.js";
import type { PageId } from "../../core/page.js";

/** The lists of links that belong to a few of many numbered rows. */
export interface Lists {
  starts: KeyTable;
  /** Each list's length, then its items. */
  cells: Int32Array;
  used: number;
}

export function createLists(): Lists {
  return { starts: createKeyTable(), cells: new Int32Array(64), used: 0 };
}

export function setList(lists: Lists, row: number, items: readonly (PageId | null)[]): void {
  lists.cells = withRoom(lists.cells, lists.used + 1 + items.length);
  setKey(lists.starts, row + 1, lists.used);
  lists.cells[lists.used++] = items.length;
  for (const item of items) lists.cells[lists.used++] = item ?? ABSENT;
}

export function listAt({ starts, cells }: Lists, row: number): (PageId | null)[] | undefined {
  const start = getKey(starts, row + 1);
  if (start === ABSENT) return undefined;
  const items: (PageId | null)[] = [];
  for (let cell = start + 1; cell <= start + cells[start]; cell++)
    items.push(cells[cell] === ABSENT ? null : cells[cell]);
  return items;
}

import { withRoom } from "../../core/arrays.js";
import { hashText } from "../../core/hash.js";
import { ABSENT, createKeyTable, getKey, type KeyTable, setKey } from "../../core/key-table.js";
import type { PageId } from "../../core/page.js";
import { transpose, type WeightedRows } from "../../core/sparse-rows.js";

/** A number for some pairs of visitor and page. Each visitor's row keeps the order in which its entries came. */
export interface VisitorTable {
  visitors: KeyTable;
  rows: WeightedRows;
}

/** @param merge Settles a page that a visitor has twice. */
export function createTableBuilder(merge: (earlier: number, later: number) => number) {
  const visitors = createKeyTable();
  let rowOfEntry = new Int32Array(0);
  let pages = new Int32Array(0);
  let values = new Float32Array(0);
  let count = 0;
  let pageCount = 0;
  return {
    add(visitor: string, page: PageId, value: number): void {
      const key = hashText(visitor);
      let row = getKey(visitors, key);
      if (row === ABSENT) {
        row = visitors.size;
        setKey(visitors, key, row);
      }
      rowOfEntry = withRoom(rowOfEntry, count + 1);
      pages = withRoom(pages, count + 1);
      values = withRoom(values, count + 1);
      rowOfEntry[count] = row;
      pages[count] = page;
      values[count++] = value;
      pageCount = Math.max(pageCount, page + 1);
    },
    finish(): VisitorTable {
      const all = { offsets: Uint32Array.of(0, count), columns: rowOfEntry.subarray(0, count) };
      const { offsets, weights } = transpose({ ...all, weights: values }, visitors.size);
      const columns = new Int32Array(count);
      const next = offsets.slice();
      for (let entry = 0; entry < count; entry++) columns[next[rowOfEntry[entry]]++] = pages[entry];
      return { visitors, rows: withoutRepeats({ offsets, columns, weights }, pageCount, merge) };
    },
  };
}

function withoutRepeats(
  { offsets, columns, weights }: WeightedRows,
  pageCount: number,
  merge: (earlier: number, later: number) => number,
): WeightedRows {
  const placeOf = new Int32Array(pageCount).fill(-1);
  let kept = 0;
  for (let row = 0, entry = 0; row + 1 < offsets.length; row++) {
    const start = kept;
    for (; entry < offsets[row + 1]; entry++) {
      const place = placeOf[columns[entry]];
      if (place >= start) weights[place] = merge(weights[place], weights[entry]);
      else {
        placeOf[columns[entry]] = kept;
        columns[kept] = columns[entry];
        weights[kept++] = weights[entry];
      }
    }
    offsets[row + 1] = kept;
  }
  if (kept === columns.length) return { offsets, columns, weights };
  return { offsets, columns: columns.slice(0, kept), weights: weights.slice(0, kept) };
}

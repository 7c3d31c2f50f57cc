import { withRoom } from "../../core/arrays.js";
import { ABSENT, createKeyTable, getKey, type KeyTable, setKey } from "../../core/key-table.js";
import type { PageId } from "../../core/page.js";

export interface Path {
  from: PageId;
  to: PageId;
  steps: number;
  byBox: number;
}

/** Counts of steps between pairs of pages. */
export interface Paths {
  /** From a pair to where its row starts. */
  index: KeyTable;
  /** A `Path`'s four numbers for each pair. */
  rows: Int32Array;
  /** Rare paths were left out somewhere, so a count may be too low. */
  isPartial: boolean;
}

/** How many of a period's paths are stored. On a large site nearly every step is a path of its own. */
export const KEPT_PATHS = 10_000;
const MOST_IN_MEMORY = 1_000_000;
const PAGE_RANGE = 2 ** 26;
const [WIDTH, STEPS, BY_BOX] = [4, 2, 3];

export function noPaths(): Paths {
  return { index: createKeyTable(), rows: new Int32Array(0), isPartial: false };
}

export function addPath(paths: Paths, from: PageId, to: PageId, steps: number, byBox: number): void {
  const key = from * PAGE_RANGE + to + 1;
  let row = getKey(paths.index, key);
  if (row === ABSENT) {
    if (paths.index.size === MOST_IN_MEMORY) dropRare(paths);
    row = paths.index.size * WIDTH;
    setKey(paths.index, key, row);
    paths.rows = withRoom(paths.rows, row + WIDTH);
    paths.rows[row] = from;
    paths.rows[row + 1] = to;
  }
  paths.rows[row + STEPS] += steps;
  paths.rows[row + BY_BOX] += byBox;
}

export function commonest({ index, rows }: Paths, limit: number): Path[] {
  const counts = new Int32Array(index.size);
  for (let path = 0; path < counts.length; path++) counts[path] = rows[path * WIDTH + STEPS];
  const least = counts.toSorted().at(-limit) ?? 0;
  const [above, level]: Path[][] = [[], []];
  for (let path = 0; path < counts.length; path++) {
    const steps = counts[path];
    if (steps < least || (steps === least && level.length === limit)) continue;
    const row = path * WIDTH;
    (steps > least ? above : level).push({ from: rows[row], to: rows[row + 1], steps, byBox: rows[row + BY_BOX] });
  }
  return [...above.sort((a, b) => b.steps - a.steps), ...level].slice(0, limit);
}

function dropRare(paths: Paths): void {
  const kept = commonest(paths, KEPT_PATHS);
  Object.assign(paths, noPaths(), { isPartial: true });
  for (const { from, to, steps, byBox } of kept) addPath(paths, from, to, steps, byBox);
}

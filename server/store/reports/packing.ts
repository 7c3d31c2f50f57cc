import { deflateRawSync, inflateRawSync } from "node:zlib";
import { withRoom } from "../../core/arrays.js";
import type { Grid } from "./grid.js";
import { addPath, commonest, KEPT_PATHS } from "./paths.js";
import type { TallyRecord } from "./tables.js";
import { addTotals, bucketsOf, type Tally } from "./tally.js";

export type PackedTally = Pick<TallyRecord, "totals" | "arms" | "details">;

const AS_THEY_ARE = new Int32Array(0);

// A tally is stored in three parts, since the chart needs only the totals, and an experiment only the arms.
// The details are deflated 32-bit numbers: the positions, the pages, whether the paths are partial, and the paths.

export function pack({ totals, positions, pages, paths, arms }: Tally): PackedTally {
  const numbers: number[] = [];
  for (const grid of [positions, pages]) {
    for (const counts of Object.values(grid)) writeColumn(counts, numbers);
  }
  numbers.push(Number(paths.isPartial || paths.index.size > KEPT_PATHS));
  for (const { from, to, steps, byBox } of commonest(paths, KEPT_PATHS)) numbers.push(from, to, steps, byBox);
  const armRows = Array.from(arms, ([arm, { views, onward }]) => [arm, [...views], [...onward]]);
  return {
    totals: JSON.stringify(totals),
    arms: deflateRawSync(JSON.stringify(armRows)),
    details: deflateRawSync(new Int32Array(numbers), { level: 1 }),
  };
}

/** @param targets For each page, the page that it counts for. */
export function addPacked(sum: Tally, packed: PackedTally, targets: Int32Array = AS_THEY_ARE): void {
  const numbers = new Int32Array(new Uint8Array(inflateRawSync(packed.details, { chunkSize: 1 << 18 })).buffer);
  let place = readGrid(sum.positions, numbers, 0, AS_THEY_ARE);
  place = readGrid(sum.pages, numbers, place, targets);
  if (numbers[place++]) sum.paths.isPartial = true;
  for (; place < numbers.length; place += 4) {
    const from = targetOf(numbers[place], targets);
    const to = targetOf(numbers[place + 1], targets);
    if (from !== to) addPath(sum.paths, from, to, numbers[place + 2], numbers[place + 3]);
  }
  addTotals(sum.totals, JSON.parse(packed.totals));
  addPackedArms(sum, packed.arms);
}

export function addPackedArms(sum: Tally, packed: Uint8Array): void {
  const rows: [arm: string, views: number[], onward: number[]][] = JSON.parse(inflateRawSync(packed).toString());
  for (const [arm, views, onward] of rows) {
    const buckets = bucketsOf(sum, arm);
    for (let bucket = 0; bucket < views.length; bucket++) {
      buckets.views[bucket] += views[bucket];
      buckets.onward[bucket] += onward[bucket];
    }
  }
}

/** Each count that is not zero, then its distance from the one before; a zero ends the column. */
function writeColumn(counts: Int32Array, numbers: number[]): void {
  for (let row = 0, last = 0; row < counts.length; row++) {
    if (counts[row] === 0) continue;
    numbers.push(counts[row], row - last);
    last = row;
  }
  numbers.push(0);
}

/** Gives the place after the grid. */
function readGrid(grid: Grid<string>, numbers: Int32Array, start: number, targets: Int32Array): number {
  let place = start;
  for (const column of Object.keys(grid)) {
    let counts = grid[column];
    for (let row = 0; numbers[place] !== 0; place += 2) {
      row += numbers[place + 1];
      const into = targetOf(row, targets);
      if (into >= counts.length) counts = grid[column] = withRoom(counts, into + 1);
      counts[into] += numbers[place];
    }
    place++;
  }
  return place;
}

function targetOf(row: number, targets: Int32Array): number {
  return row < targets.length ? targets[row] : row;
}

import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MILLISECONDS = 4;

/** Visits the numbers below `count`, and lets the host's own requests in between. Returning false ends it early. */
export async function inSlices(count: number, visit: (index: number) => unknown): Promise<void> {
  for (let index = 0; index < count; await nextTurn()) {
    const end = performance.now() + SLICE_MILLISECONDS;
    do {
      if (visit(index++) === false) return;
    } while (index < count && performance.now() < end);
  }
}

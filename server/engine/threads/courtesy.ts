import { availableParallelism, getPriority, setPriority } from "node:os";
import { performance } from "node:perf_hooks";
import { giveWayBy } from "../../core/give-way.js";

// A long rebuild should cost the host's requests nothing. A low priority is not enough on a small machine:
// V8 compiles and collects for the job on threads of ordinary priority, and the kernel lets a running thread keep its
// core for milliseconds. So there the job also works in short bursts, and rests the longer the busier the host is.

/** In shared memory: the share of its time that the host's event loop has lately spent working. */
export type HostLoad = Float64Array;

const NICENESS = 15;
const FEW_CORES = 2;
/** In milliseconds, as are the next two. */
const WATCH_EVERY = 100;
const BURST = 1;
/** After a burst, at full load. */
const LONGEST_REST = 5;
/** Below this load the job runs freely. */
const QUIET = 0.1;

/** For the host's thread. */
export function watchHostLoad(): { load: HostLoad; stop(): void } {
  const load = new Float64Array(new SharedArrayBuffer(Float64Array.BYTES_PER_ELEMENT));
  let before = performance.eventLoopUtilization();
  const watch = setInterval(() => {
    load[0] = performance.eventLoopUtilization(before).utilization;
    before = performance.eventLoopUtilization();
  }, WATCH_EVERY);
  return { load, stop: () => clearInterval(watch) };
}

/** For the job's thread. */
export function letHostGoFirst(load: HostLoad): void {
  // Linux keeps a priority for each thread. Elsewhere this would slow the whole process.
  if (process.platform === "linux") setPriority(Math.max(getPriority(), NICENESS));
  if (availableParallelism() > FEW_CORES) return;
  const never = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  let rested = performance.now();
  giveWayBy(() => {
    if (load[0] < QUIET || performance.now() - rested < BURST) return;
    Atomics.wait(never, 0, 0, LONGEST_REST * load[0]);
    rested = performance.now();
  });
}

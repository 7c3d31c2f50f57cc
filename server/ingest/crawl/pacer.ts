import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../core/time.js";

/** Decides when the next request to one host may start. */
export interface Pacer {
  run<Result>(request: () => Promise<Result>): Promise<Result>;
  /** The host asked for a rest: nothing starts for this long, and then one request at a time for a while. */
  backOff(delay: number): void;
  /** Leaves at least this long between the starts of requests, if polite. */
  space(delay: number): void;
}

export interface PacerOptions {
  concurrency: number;
  polite: boolean;
  signal: AbortSignal;
}

/** A host that answers this quickly is under no strain. */
const QUICK_REPLY = 20;
const MAX_REST = 5 * SECOND;
const REQUESTS_TO_RECOVER = 20;

export function createPacer({ concurrency, polite, signal }: PacerOptions): Pacer {
  const waiting: (() => void)[] = [];
  let running = 0;
  let nextStart = 0;
  let spacing = 0;
  let latency = 0;
  let cautiousFor = 0;

  function limit(): number {
    if (cautiousFor > 0 || (polite && latency > SECOND)) return 1;
    return polite && latency > SECOND / 4 ? Math.ceil(concurrency / 2) : concurrency;
  }

  // Time that this thread spent parsing is not the host's slowness, so only idle time counts.
  const idleTime = () => performance.eventLoopUtilization().idle;

  return {
    async run(request) {
      while (running >= limit()) await new Promise<void>((resolve) => waiting.push(resolve));
      running++;
      try {
        // Each slot rests about as long as the host takes to answer.
        const rest = polite ? Math.min(latency - QUICK_REPLY, MAX_REST) : 0;
        if (rest > 0) await sleep(rest, undefined, { signal });
        while (nextStart > performance.now()) await sleep(nextStart - performance.now(), undefined, { signal });
        nextStart = performance.now() + spacing;
        const start = idleTime();
        return await request().finally(() => {
          latency += (idleTime() - start - latency) / 4;
          cautiousFor--;
        });
      } finally {
        running--;
        for (const wake of waiting.splice(0)) wake();
      }
    },
    backOff(delay) {
      nextStart = Math.max(nextStart, performance.now() + delay);
      cautiousFor = REQUESTS_TO_RECOVER;
    },
    space(delay) {
      spacing = polite ? delay : 0;
      nextStart = Math.max(nextStart, performance.now() + spacing);
    },
  };
}

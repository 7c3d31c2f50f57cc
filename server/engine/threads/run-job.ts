import type { ResourceLimits } from "node:worker_threads";
import type { Config } from "../../config/options.js";
import type { JobInput, JobName, JobNote, JobResult } from "../jobs/jobs.js";
import { type Failure, fromFailure } from "./failure.js";
import { spawnThread } from "./spawn.js";

export interface JobOrder {
  name: JobName;
  config: Config;
  input: unknown;
  /** Nobody waits for it, so it yields the processor to requests. */
  canWait?: boolean;
}

export interface JobMessage {
  note?: JobNote;
  done?: { result: unknown };
  failure?: Failure;
}

const STOP_PATIENCE = 200;

/** The roomier its limits, the more garbage a heap keeps. A crawl's live data is bounded, as its pages are. */
function heapLimits(job: JobName): ResourceLimits {
  return { maxYoungGenerationSizeMb: 8, ...(job === "crawl" && { maxOldGenerationSizeMb: 1000 }) };
}

/** Runs a job in a thread that ends with it, and so gives back all its memory. */
export function runJob<Name extends JobName>(
  order: JobOrder & { name: Name; input: JobInput<Name> },
  { signal, onNote }: { signal: AbortSignal; onNote(note: JobNote): void },
): Promise<JobResult<Name>> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const thread = spawnThread("job", order, heapLimits(order.name));
    // A thread that is asked ends between two queries. One that is too busy to hear is ended wherever it is.
    const stop = () => {
      thread.postMessage("stop");
      setTimeout(() => thread.terminate(), STOP_PATIENCE).unref();
    };
    let settle = () => reject(new Error(`The ${order.name} thread stopped before it was done.`));
    signal.addEventListener("abort", stop);
    thread.on("message", ({ note, done, failure }: JobMessage) => {
      if (note) return onNote(note);
      settle = () => (failure ? reject(fromFailure(failure)) : resolve(done?.result as JobResult<Name>));
      stop();
    });
    thread.on("error", (error) => {
      settle = () => reject(error);
    });
    thread.on("exit", () => {
      signal.removeEventListener("abort", stop);
      settle();
    });
  });
}

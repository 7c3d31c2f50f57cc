import type { Config } from "../../config/options.js";
import type { JobInput, JobName, JobNote, JobResult } from "../jobs/jobs.js";
import { type HostLoad, watchHostLoad } from "./courtesy.js";
import { type Failure, fromFailure } from "./failure.js";
import { spawnThread } from "./spawn.js";

interface JobOrder {
  name: JobName;
  config: Config;
  input: unknown;
  /** It is less urgent than requests, and so yields the processor to them. */
  canWait?: boolean;
}

export type JobStart = JobOrder & { hostLoad?: HostLoad };

export interface JobMessage {
  note?: JobNote;
  done?: { result: unknown };
  failure?: Failure;
}

const STOP_PATIENCE = 200;

/** Runs a job in a thread that ends with it, and so gives back all its memory. */
export function runJob<Name extends JobName>(
  order: JobOrder & { name: Name; input: JobInput<Name> },
  { signal, onNote }: { signal: AbortSignal; onNote(note: JobNote): void },
): Promise<JobResult<Name>> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const watch = order.canWait ? watchHostLoad() : undefined;
    const thread = spawnThread("job", { ...order, hostLoad: watch?.load } satisfies JobStart);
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
      const remedy = "Give Node more with --max-old-space-size.";
      const isFull = "code" in error && error.code === "ERR_WORKER_OUT_OF_MEMORY";
      settle = () => reject(isFull ? new Error(`The ${order.name} thread ran out of memory. ${remedy}`) : error);
    });
    thread.on("exit", () => {
      signal.removeEventListener("abort", stop);
      watch?.stop();
      settle();
    });
  });
}

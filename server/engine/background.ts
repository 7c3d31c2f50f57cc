import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "../config/options.js";
import { DesirepathError, messageOf } from "../core/errors.js";
import { MINUTE, SECOND } from "../core/time.js";
import type { JobInput, JobName, JobNote, JobResult } from "./jobs/jobs.js";
import type { Logger } from "./logger.js";
import type { RemoteStore } from "./threads/remote-store.js";
import { runJob } from "./threads/run-job.js";

const LEASE_RENEWAL = 4 * SECOND;
const PROGRESS_EVERY = 2 * SECOND;

export type Background = ReturnType<typeof createBackground>;

/** Runs the engine's chores so that none can fail into the host, and none outlives `stop`. */
export function createBackground(config: Config, store: RemoteStore, log: Logger) {
  const instance = randomUUID();
  const stopper = new AbortController();
  const { signal } = stopper;
  const running = new Set<Promise<unknown>>();
  /** The chores whose last try failed, with the cause. */
  const failing = new Map<string, string>();
  const progress = new Map<JobName, Exclude<JobNote, { warning: string }>>();
  const warned = new Set<string>();

  function tracked<Result>(work: Promise<Result>): Promise<Result> {
    running.add(work);
    return work.finally(() => running.delete(work));
  }

  function job<Name extends JobName>(name: Name, input: JobInput<Name>, canWait = false): Promise<JobResult<Name>> {
    let lastShown = Date.now();
    function onNote(note: JobNote) {
      if ("warning" in note) return warnOnce(note.warning);
      progress.set(name, note);
      if (Date.now() - lastShown < PROGRESS_EVERY) return;
      lastShown = Date.now();
      log.info(note, `${note.stage}: ${note.done} of ${note.total}`);
    }
    return tracked(runJob({ name, config, input, canWait }, { signal, onNote }).finally(() => progress.delete(name)));
  }

  function warnOnce(warning: string): void {
    if (!warned.has(warning)) log.warn({}, warning);
    warned.add(warning);
  }

  return {
    signal,
    failing,
    progress,
    job,
    warnOnce,

    /** Repeats a chore with a pause between its runs, and longer ones while it fails. */
    every(name: string, pause: number, chore: () => Promise<unknown>, longestPause = MINUTE): void {
      void (async () => {
        for (let failures = 0; !signal.aborted; ) {
          try {
            await tracked(chore());
            if (failing.delete(name)) log.info({ chore: name }, `${name} works again.`);
            failures = 0;
          } catch (error) {
            if (signal.aborted) return;
            const cause = messageOf(error);
            const details = error instanceof DesirepathError ? { code: error.code } : { err: error };
            if (failing.get(name) !== cause) log.error({ chore: name, ...details }, `${name} failed: ${cause}`);
            failing.set(name, cause);
            failures++;
          }
          await sleep(Math.max(pause, Math.min(longestPause, pause * 2 ** failures)), undefined, { ref: false });
        }
      })();
    },

    /** Does the work unless another instance is at it, and says which. */
    async alone(lease: string, work: () => Promise<void>): Promise<boolean> {
      if (!(await store.leases.take(lease, instance))) return false;
      // If renewals fail, the lease runs out and the work may be done twice: only the newer result is kept.
      const renewal = setInterval(() => store.leases.take(lease, instance).catch(() => {}), LEASE_RENEWAL);
      try {
        await work();
        return true;
      } finally {
        clearInterval(renewal);
        await store.leases.release(lease, instance).catch(() => {});
      }
    },

    async stop(): Promise<void> {
      stopper.abort(new Error("The engine is closed."));
      await Promise.allSettled(running);
    },
  };
}

import { setTimeout as sleep } from "node:timers/promises";
import { DesirepathError, messageOf } from "../core/errors.js";
import { SECOND } from "../core/time.js";
import type { Background } from "./background.js";
import { coalesce } from "./coalesce.js";
import type { RemoteStore } from "./threads/remote-store.js";

// The reports' tallies are brought up to date when someone looks at them, so an engine that nobody watches pays
// nothing for them. Only a busy site also counts in between, to keep its first look quick.

const LEASE = "reports";
/** A second or two of counting. */
const LARGE_BACKLOG = 200_000;
/** How long a look waits for the count before it shows what is there. */
const PATIENCE = SECOND / 10;
/** An open dashboard on a busy site may take a fifth of a core. */
const REST_PER_WORK = 4;
const LONGEST_REST = 20 * SECOND;

export type Freshness = "current" | "counting" | "failed";

/** A chore. It skips its first turn, which would compete with the first build. */
export function countLargeBacklogs(store: RemoteStore, background: Background): () => Promise<void> {
  let turns = 0;
  return async () => {
    if (turns++ === 0 || (await store.reports.backlog()) < LARGE_BACKLOG) return;
    await background.alone(LEASE, () => background.job("reports", undefined, true));
  };
}

export function countOnDemand(store: RemoteStore, background: Background) {
  let outcome: Freshness = "current";
  let isQuick = true;
  let restUntil = 0;

  const refresh = coalesce(async () => {
    if (restUntil > Date.now()) await sleep(restUntil - Date.now(), undefined, { ref: false });
    const began = Date.now();
    try {
      const isDone = !(await store.reports.isBehind()) || (await background.alone(LEASE, store.reports.refresh));
      outcome = isDone ? "current" : "counting";
    } catch (error) {
      outcome = "failed";
      if (!background.signal.aborted) background.warnOnce(`Counting results failed: ${messageOf(error)}`);
    }
    const took = Date.now() - began;
    isQuick = took < PATIENCE;
    restUntil = isQuick ? 0 : Date.now() + Math.min(took * REST_PER_WORK, LONGEST_REST);
  });

  return {
    /** For a screen, which can say that it is behind. Tells whether the tallies hold all that was stored before. */
    async briefly(): Promise<Freshness> {
      const deadline = sleep(PATIENCE, false);
      if (!(await store.reports.isBehind())) return "current";
      const refreshed = refresh().then(() => true);
      const isInTime = isQuick && (await Promise.race([refreshed, deadline]));
      return isInTime || outcome === "failed" ? outcome : "counting";
    },

    /** For a file, which cannot. */
    async fully(): Promise<void> {
      if (!(await store.reports.isBehind())) return;
      for (await refresh(); outcome === "counting"; await refresh()) await sleep(SECOND);
      if (outcome === "failed") throw new DesirepathError("database-unavailable", "The results could not be counted.");
    },
  };
}

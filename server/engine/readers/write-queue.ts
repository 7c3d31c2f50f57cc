import { DesirepathError } from "../../core/errors.js";
import type { EventBatch } from "../../store/events.js";
import { coalesce } from "../coalesce.js";

/** About two seconds of the store's work. More waiting than that is overload. */
const MAX_WAITING_ROWS = 50_000;
const MAX_WAITING_REQUESTS = 5000;

export type WriteQueue = ReturnType<typeof createWriteQueue>;

/** Group commit: all the rows that come while one transaction runs go into the next, and share its `fsync`. */
export function createWriteQueue(commit: (batch: EventBatch) => Promise<void>) {
  const empty = () => ({
    batch: { views: [], lists: [], ratings: [], visits: [] } as EventBatch,
    rows: 0,
    requests: 0,
  });
  let waiting = empty();

  const flush = coalesce(async () => {
    const { batch, rows } = waiting;
    waiting = empty();
    if (rows > 0) await commit(batch);
  });

  return {
    /** Resolves once the rows are on disk. */
    add(rows: Partial<EventBatch>): Promise<void> {
      if (waiting.rows >= MAX_WAITING_ROWS || waiting.requests >= MAX_WAITING_REQUESTS) {
        const message = "More is arriving than the database can store. Send it again in a moment.";
        return Promise.reject(new DesirepathError("overloaded", message));
      }
      waiting.requests++;
      for (const kind of Object.keys(rows) as (keyof EventBatch)[]) {
        for (const row of rows[kind] ?? []) (waiting.batch[kind] as unknown[]).push(row);
        waiting.rows += rows[kind]?.length ?? 0;
      }
      return flush();
    },

    /** Resolves once all that was added before has been stored or refused. */
    drain: () => flush().catch(() => {}),
    size: () => waiting.rows,
  };
}

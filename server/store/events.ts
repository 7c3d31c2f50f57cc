import { sql } from "kysely";
import { DAY } from "../core/time.js";
import type { Rating } from "../core/view.js";
import { bulkInsert } from "./bulk.js";
import { claimClicks, pruneClicks, writeClicks } from "./clicks.js";
import { type StoredList, type StoredView, writeLists, writeRatings, writeViews } from "./log-records.js";
import { write } from "./marks.js";
import { outdateReports } from "./reports/stale.js";
import type { Database } from "./schema.js";

/** What many requests brought, stored in one transaction. */
export interface EventBatch {
  /** From readers' browsers. */
  views: StoredView[];
  lists: StoredList[];
  ratings: Rating[];
  /** From the owner, complete as they are. */
  visits: StoredView[];
}

const addDrops = bulkInsert(
  "drops",
  ["day", "reason", "count"],
  "on conflict (day, reason) do update set count = drops.count + excluded.count",
);

export function eventStore(db: Database) {
  return {
    commit: ({ views, lists, ratings, visits }: EventBatch): Promise<void> =>
      write(db, async (change) => {
        await writeLists(change, lists);
        await writeClicks(change, lists);
        await writeViews(change, [...(await claimClicks(change.db, views)), ...visits]);
        await writeRatings(change, ratings);
      }),

    async countDrops(counts: Record<string, number>): Promise<void> {
      const day = Math.floor(Date.now() / DAY);
      await addDrops(
        db,
        Object.entries(counts).map(([reason, count]) => [day, reason, count]),
      );
    },

    pruneClicks: () => pruneClicks(db, Date.now()),

    /** Leaves the views and lists of a time range out of every model, report and export, or puts them back. */
    strike: (start: number, end: number, struck: boolean): Promise<number> =>
      write(db, async (change) => {
        await outdateReports(change, sql`time >= ${start} and time < ${end}`);
        const [views] = await Promise.all(
          (["views", "lists"] as const).map((table) =>
            change.db
              .updateTable(table)
              .set({ struck: Number(struck) })
              .where("time", ">=", start)
              .where("time", "<", end)
              .where("struck", "=", Number(!struck))
              .executeTakeFirstOrThrow(),
          ),
        );
        change.mark("purge");
        return Number(views.numUpdatedRows);
      }),
  };
}

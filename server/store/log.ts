import { sql } from "kysely";
import type { Impression, Order, Rating, View } from "../core/view.js";
import { inBatches } from "./batches.js";
import { type StoredView, toImpression, toRating, toView, VIEW_COLUMNS } from "./log-records.js";
import { ORDER_COLUMNS } from "./orders.js";
import type { Database, Schema, ViewRecord } from "./schema.js";

const BATCH = 5000;

/** The rows from one time up to another, of those that were stored up to a number of the sequence. */
export interface Stretch {
  since: number;
  until: number;
  upTo: number;
}

export function allTime(upTo: number): Stretch {
  return { since: Number.MIN_SAFE_INTEGER, until: Number.MAX_SAFE_INTEGER, upTo };
}

/** Reads what readers did, without the time ranges that were struck out. */
export function logStore(db: Database) {
  const views = db.selectFrom("views").where("struck", "=", 0);
  const lists = db.selectFrom("lists").where("struck", "=", 0).selectAll();

  /** Conditions that take a stretch batch by batch. Going by `seq` reads the file in order, which `time` would not. */
  async function* batchesOf(table: "views" | "lists", { since, until, upTo }: Stretch) {
    const { first, last } = await db
      .selectFrom(table)
      .select(({ fn }) => [fn.min<number | null>("seq").as("first"), fn.max<number | null>("seq").as("last")])
      .where("time", ">=", since)
      .where("time", "<", until)
      .executeTakeFirstOrThrow();
    const end = Math.min(last ?? 0, upTo);
    for (let from = first ?? Number.POSITIVE_INFINITY; from <= end; from += BATCH) {
      const to = Math.min(from + BATCH - 1, end);
      yield sql<boolean>`seq between ${from} and ${to} and +time >= ${since} and +time < ${until}`;
    }
  }

  return {
    /** Cuts all time into stretches of about `size` views, oldest first. Only the first may have fewer. */
    async stretches(upTo: number, size: number): Promise<Stretch[]> {
      const stored = views.select("time").where(sql<boolean>`+seq <= ${upTo}`);
      const stretches = [allTime(upTo)];
      for (;;) {
        const [{ since, until }] = stretches;
        const before = stored.where("time", "<", until).orderBy("time", "desc");
        const cut = (await before.limit(1).offset(size).executeTakeFirst())?.time;
        if (cut === undefined) return stretches;
        stretches.splice(0, 1, { since, until: cut, upTo }, { since: cut, until, upTo });
      }
    },

    /** In the order in which they were stored. */
    async *views(stretch: Stretch): AsyncGenerator<View[]> {
      for await (const batch of batchesOf("views", stretch)) {
        yield (await views.select(VIEW_COLUMNS).where(batch).orderBy("seq").execute()).map(toView);
      }
    },

    /** As `views`, with all that an export needs. */
    async *storedViews(): AsyncGenerator<StoredView[]> {
      const query = views.selectAll().orderBy("seq").limit(BATCH);
      for await (const records of inBatches<ViewRecord>((last) => query.where("seq", ">", last?.seq ?? 0).execute())) {
        yield records.map((record) => ({ ...toView(record), id: record.id, chain: record.chain ?? undefined }));
      }
    },

    async *impressions(stretch: Stretch): AsyncGenerator<Impression[]> {
      for await (const batch of batchesOf("lists", stretch)) {
        yield (await lists.where(batch).orderBy("seq").execute()).map((record) => toImpression(record, stretch.upTo));
      }
    },

    /** In the order in which they were last changed. */
    async *ratings(): AsyncGenerator<Rating[]> {
      const query = db.selectFrom("ratings").selectAll().orderBy("revised").limit(BATCH);
      const batches = inBatches<Schema["ratings"]>((last) => query.where("revised", ">", last?.revised ?? 0).execute());
      for await (const records of batches) yield records.map(toRating);
    },

    async viewCount(): Promise<number> {
      const { count } = await db
        .selectFrom("views")
        .select(db.fn.countAll<number>().as("count"))
        .executeTakeFirstOrThrow();
      return count;
    },

    async lastViewTime(): Promise<number | undefined> {
      return (await views.select("time").orderBy("time", "desc").limit(1).executeTakeFirst())?.time;
    },

    readingsOfRaters: () =>
      views
        .select(["visitor", "page", "seconds"])
        .where("visitor", "in", db.selectFrom("ratings").select("visitor"))
        .where("seconds", "is not", null)
        .orderBy("seq")
        .$narrowType<{ visitor: string; seconds: number }>()
        .execute(),

    orders: (): Promise<Order[]> =>
      db.selectFrom("orders").select(ORDER_COLUMNS).orderBy("list").orderBy("visitor").orderBy("rank").execute(),
  };
}

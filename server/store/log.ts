import type { Impression, Order, Rating, View } from "../core/view.js";
import { inBatches } from "./bulk.js";
import { type StoredView, toImpression, toRating, toView, VIEW_COLUMNS } from "./log-records.js";
import { ORDER_COLUMNS } from "./orders.js";
import type { Database, ListRecord, Schema, ViewRecord } from "./schema.js";

const BATCH = 5000;

/** A stretch of the sequence. */
export interface Span {
  after: number;
  upTo: number;
}

/** Reads what readers did, without the time ranges that were struck out. */
export function logStore(db: Database) {
  const views = db.selectFrom("views").where("struck", "=", 0);
  const lists = db.selectFrom("lists").where("struck", "=", 0).selectAll();

  return {
    /** In the order in which they were stored. */
    async *views({ after, upTo }: Span): AsyncGenerator<View[]> {
      const query = views.select(VIEW_COLUMNS).where("seq", "<=", upTo).orderBy("seq").limit(BATCH);
      const batches = inBatches<Pick<ViewRecord, (typeof VIEW_COLUMNS)[number]>>((last) =>
        query.where("seq", ">", last?.seq ?? after).execute(),
      );
      for await (const records of batches) yield records.map(toView);
    },

    /** As `views`, with all that an export needs. */
    async *storedViews(): AsyncGenerator<StoredView[]> {
      const query = views.selectAll().orderBy("seq").limit(BATCH);
      for await (const records of inBatches<ViewRecord>((last) => query.where("seq", ">", last?.seq ?? 0).execute())) {
        yield records.map((record) => ({ ...toView(record), id: record.id, chain: record.chain ?? undefined }));
      }
    },

    async *impressions(upTo: number): AsyncGenerator<Impression[]> {
      const query = lists.where("seq", "<=", upTo).orderBy("seq").limit(BATCH);
      for await (const records of inBatches<ListRecord>((last) => query.where("seq", ">", last?.seq ?? 0).execute())) {
        yield records.map((record) => toImpression(record, upTo));
      }
    },

    /** In the order in which they were last changed. */
    async *ratings(): AsyncGenerator<Rating[]> {
      const query = db.selectFrom("ratings").selectAll().orderBy("revised").limit(BATCH);
      const batches = inBatches<Schema["ratings"]>((last) => query.where("revised", ">", last?.revised ?? 0).execute());
      for await (const records of batches) yield records.map(toRating);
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

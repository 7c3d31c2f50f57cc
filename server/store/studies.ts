import { DesirepathError } from "../core/errors.js";
import type { Study, StudyRecord } from "../core/study.js";
import { noteVisitors } from "./log-records.js";
import { write } from "./marks.js";
import { writeOrders } from "./orders.js";
import type { Database, Schema } from "./schema.js";

export function studyStore(db: Database) {
  return {
    async add(study: Study): Promise<void> {
      const record = { ...study, items: JSON.stringify(study.items), closed: Number(study.closed) };
      await db.insertInto("studies").values(record).execute();
    },

    async find(id: string): Promise<Study | undefined> {
      const record = await db.selectFrom("studies").selectAll().where("id", "=", id).executeTakeFirst();
      return record && toStudy(record);
    },

    /** Newest first. */
    async list(): Promise<StudyRecord[]> {
      const records = await db
        .selectFrom("studies")
        .selectAll()
        .select((query) =>
          query
            .selectFrom("orders")
            .select(({ fn }) => fn.count("visitor").distinct().as("count"))
            .whereRef("list", "=", "studies.id")
            .as("answers"),
        )
        .orderBy("created", "desc")
        .execute();
      return records.map((record) => ({ ...toStudy(record), answers: Number(record.answers) }));
    },

    async setClosed(id: string, closed: boolean): Promise<void> {
      const change = db.updateTable("studies").set({ closed: Number(closed) });
      const { numUpdatedRows } = await change.where("id", "=", id).executeTakeFirstOrThrow();
      if (numUpdatedRows > 0n) return;
      throw new DesirepathError("not-found", `There is no study "${id}". \`desirepath study list\` shows their ids.`);
    },

    /** The items, favourite first; none if the visitor has not answered. */
    async answerOf(id: string, visitor: string): Promise<string[]> {
      const query = db.selectFrom("orders").select("item").where("visitor", "=", visitor).where("list", "=", id);
      return (await query.orderBy("rank").execute()).map(({ item }) => item);
    },

    /** Replaces the visitor's earlier answer. */
    saveAnswer: (id: string, visitor: string, items: string[]): Promise<void> =>
      write(db, async (change) => {
        const orders = items.map((item, place) => ({ visitor, list: id, item, rank: place + 1 }));
        await change.db.deleteFrom("orders").where("visitor", "=", visitor).where("list", "=", id).execute();
        await writeOrders(change.db, orders);
        await noteVisitors(change, orders);
      }),
  };
}

/** Studies and orders name pages by address, so they must follow a site that moves. */
export async function moveStudies(db: Database, moved: (url: string) => string): Promise<void> {
  for (const { id, page, items } of (await db.selectFrom("studies").selectAll().execute()).map(toStudy)) {
    const addresses = { page: moved(page), items: JSON.stringify(items.map(moved)) };
    await db.updateTable("studies").set(addresses).where("id", "=", id).execute();
  }
  for (const { key, ...order } of await db.selectFrom("orders").selectAll().execute()) {
    if (moved(order.item) === order.item) continue;
    await db.deleteFrom("orders").where("visitor", "=", order.visitor).where("key", "=", key).execute();
    await writeOrders(db, [{ ...order, item: moved(order.item) }]);
  }
}

function toStudy(record: Schema["studies"]): Study {
  return { ...record, items: JSON.parse(record.items), closed: record.closed === 1 };
}

import { randomBytes } from "node:crypto";
import { sql } from "kysely";
import type { Impression, Order, Rating, View } from "../core/view.js";
import { toImpression, toRating, toView } from "./log-records.js";
import { type Change, write } from "./marks.js";
import { outdateReports } from "./reports/stale.js";
import type { Database } from "./schema.js";

/** All that is stored under a visitor's names: their id, and their login. */
export interface VisitorData {
  views: View[];
  lists: Impression[];
  ratings: Rating[];
  orders: Order[];
}

const VISITOR_TABLES = ["views", "lists", "clicks", "ratings", "orders"] as const;
const UNLINKED_PER_TRANSACTION = 100;

export function visitorStore(db: Database) {
  return {
    async read(names: string[]): Promise<VisitorData> {
      if (names.length === 0) return { views: [], lists: [], ratings: [], orders: [] };
      const rowsOf = <Table extends (typeof VISITOR_TABLES)[number]>(table: Table) =>
        db.selectFrom(db.dynamic.table(table).as("rows")).selectAll().where(db.dynamic.ref("visitor"), "in", names);
      return {
        views: (await rowsOf("views").orderBy("time", "desc").orderBy("seq", "desc").execute()).map(toView),
        lists: (await rowsOf("lists").orderBy("time", "desc").execute()).map((record) => toImpression(record)),
        ratings: (await rowsOf("ratings").orderBy("revised", "desc").execute()).map(toRating),
        orders: await rowsOf("orders").orderBy("list").orderBy("rank").execute(),
      };
    },

    erase: (visitor: string): Promise<void> =>
      write(db, async (change) => {
        await outdateReports(change, sql`visitor = ${visitor}`);
        for (const table of VISITOR_TABLES) await change.db.deleteFrom(table).where("visitor", "=", visitor).execute();
        await dropName(change, visitor);
      }),

    /** Gives a few visitors who were last seen before `time` a name that leads to nobody. Says whether there were any. */
    unlinkBefore: (time: number): Promise<boolean> =>
      write(db, async (change) => {
        const query = change.db.selectFrom("visitors").select("name").where("last_seen", "<", time);
        const expired = await query.limit(UNLINKED_PER_TRANSACTION).execute();
        for (const { name } of expired) await unlink(change, name);
        return expired.length > 0;
      }),
  };
}

async function unlink(change: Change, name: string): Promise<void> {
  const { db } = change;
  const visitor = `anonymous-${randomBytes(12).toString("base64url")}`;
  // A session's name may lead back to the person too, and so may a visit's id, which an import derives from the row.
  const theirs = db.updateTable("views").where("visitor", "=", name);
  await theirs.set({ id: sql`cast(${visitor} as text) || '-' || seq` }).execute();
  const sessions = await db.selectFrom("views").select("session").distinct().where("visitor", "=", name).execute();
  for (const [index, { session }] of sessions.entries()) {
    if (session !== null)
      await theirs
        .where("session", "=", session)
        .set({ session: `${visitor}-${index}` })
        .execute();
  }
  for (const table of VISITOR_TABLES)
    await db.updateTable(table).set({ visitor }).where("visitor", "=", name).execute();
  await dropName(change, name);
}

/** The name stays in `erasures` only until a model without it is saved, so that every instance can forget it. */
async function dropName(change: Change, name: string): Promise<void> {
  const { numDeletedRows } = await change.db.deleteFrom("visitors").where("name", "=", name).executeTakeFirstOrThrow();
  // Only a name that the engine has seen can be in a model; an unlinked one is there under its alias.
  if (numDeletedRows === 0n && !name.startsWith("anonymous-")) return;
  await change.db.insertInto("erasures").values({ seq: change.next(), visitor: name }).execute();
  change.mark("purge");
}

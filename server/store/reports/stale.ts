import { setImmediate as nextTurn } from "node:timers/promises";
import { type Expression, type SqlBool, sql } from "kysely";
import { DAY, SESSION_GAP } from "../../core/time.js";
import { bulkInsert, lastByKey } from "../bulk.js";
import { type Change, readMarks, write } from "../marks.js";
import type { Database } from "../schema.js";
import { dayOf, keyOf, periodsAround } from "./periods.js";
import type { StalePeriod } from "./tables.js";

const SCAN_STEP = 50_000;

const upsertStale = bulkInsert(
  "stale_tallies",
  ["span", "day", "seq"],
  "on conflict (span, day) do update set seq = excluded.seq where excluded.seq > stale_tallies.seq",
);

/** To be called before views and lists are deleted or struck, which leaves no trace in them to find later. */
export async function outdateReports(change: Change, rows: Expression<SqlBool>): Promise<void> {
  await markStale(change.db, await daysOf(change.db, rows), change.next());
}

/** How much of the sequence may hold views that no tally knows of. */
export async function unscanned(db: Database): Promise<{ after: number; upTo: number }> {
  const scanned = await db.selectFrom("tally_marks").select("value").executeTakeFirst();
  return { after: scanned?.value ?? 0, upTo: (await readMarks(db)).views };
}

/** Marks the periods of the views and lists that were added or revised since the last scan. */
export async function scanLog(db: Database): Promise<void> {
  const { after, upTo } = await unscanned(db);
  if (upTo <= after) return;
  const days = new Set<number>();
  for (let start = after; start < upTo; start += SCAN_STEP, await nextTurn()) {
    for (const column of [sql`seq`, sql`revised`]) {
      const rows = sql<boolean>`${column} > ${start} and ${column} <= ${start + SCAN_STEP}`;
      for (const day of await daysOf(db, rows)) days.add(day);
    }
  }
  await write(db, async (change) => {
    await markStale(change.db, [...days], upTo);
    await change.db
      .insertInto("tally_marks")
      .values({ name: "scanned", value: upTo })
      .onConflict((conflict) => conflict.column("name").doUpdateSet({ value: upTo }))
      .execute();
  });
}

/**
 * The latest first, and each right after its parts. A longer period waits until it is over, since it would change
 * with every view until then.
 */
export function duePeriods(db: Database): Promise<StalePeriod[]> {
  return db
    .selectFrom("stale_tallies")
    .selectAll()
    .where(sql<boolean>`(span = 1 or day + span <= ${dayOf(Date.now())})`)
    .orderBy("day", "desc")
    .orderBy("span")
    .execute();
}

async function daysOf(db: Database, rows: Expression<SqlBool>): Promise<number[]> {
  const days: number[] = [];
  for (const table of ["views", "lists"] as const) {
    const spans = await db
      .selectFrom(table)
      .select(({ fn }) => [fn.min<number>("time").as("first"), fn.max<number>("time").as("last")])
      .where(rows)
      .groupBy(sql`time / ${sql.lit(DAY)}`)
      .execute();
    // A day's last views may be the pages before the next day's first.
    for (const { first, last } of spans) days.push(dayOf(first), dayOf(last), dayOf(last + SESSION_GAP));
  }
  return days;
}

async function markStale(db: Database, days: number[], seq: number): Promise<void> {
  const periods = lastByKey(days.flatMap(periodsAround), keyOf);
  await upsertStale(
    db,
    periods.map(({ span, day }) => [span, day, seq]),
  );
}

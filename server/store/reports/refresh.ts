import { setImmediate as nextTurn } from "node:timers/promises";
import { bulkInsert } from "../bulk.js";
import { write } from "../marks.js";
import type { Database } from "../schema.js";
import { countDay } from "./count-day.js";
import { addPacked, type PackedTally, pack } from "./packing.js";
import { keyOf, type Period, partsOf } from "./periods.js";
import { duePeriods, scanLog } from "./stale.js";
import type { StalePeriod } from "./tables.js";
import { emptyTally, type Tally } from "./tally.js";

// Small tallies share a transaction, and so an `fsync`, but never so many that readers' events wait for it.
const BYTES_PER_WRITE = 100_000;
const TALLIES_PER_WRITE = 32;

interface Counted {
  period: StalePeriod;
  /** Absent where nothing happened. */
  packed?: PackedTally;
}

const insertTallies = bulkInsert("tallies", ["span", "day", "totals", "arms", "details"]);

/** Counts the days that have changed again from the log, and sums the periods around them. It can stop anywhere. */
export async function refreshTallies(db: Database): Promise<void> {
  await scanLog(db);
  const unsaved = new Map<string, Counted>();
  let bytes = 0;
  for (const period of await duePeriods(db)) {
    const tally = period.span === 1 ? await countDay(db, period.day) : await sumParts(db, period, unsaved);
    const packed = tally.totals.views + tally.totals.seen > 0 ? pack(tally) : undefined;
    unsaved.set(keyOf(period), { period, packed });
    bytes += packed?.details.length ?? 0;
    await nextTurn();
    if (bytes < BYTES_PER_WRITE && unsaved.size < TALLIES_PER_WRITE) continue;
    await save(db, [...unsaved.values()]);
    unsaved.clear();
    bytes = 0;
  }
  if (unsaved.size > 0) await save(db, [...unsaved.values()]);
}

async function sumParts(db: Database, period: Period, unsaved: Map<string, Counted>): Promise<Tally> {
  const sum = emptyTally();
  for (const part of partsOf(period)) {
    const stored = db.selectFrom("tallies").selectAll().where("span", "=", part.span).where("day", "=", part.day);
    const { packed } = unsaved.get(keyOf(part)) ?? { packed: await stored.executeTakeFirst() };
    if (packed) addPacked(sum, packed);
  }
  return sum;
}

function save(database: Database, tallies: Counted[]): Promise<void> {
  return write(database, async ({ db }) => {
    for (const { period, packed } of tallies) {
      const { span, day, seq } = period;
      const mark = db.deleteFrom("stale_tallies").where((row) => row.and({ span, day, seq }));
      // An erasure came in between, or another instance was quicker.
      if ((await mark.executeTakeFirstOrThrow()).numDeletedRows === 0n) continue;
      await db.deleteFrom("tallies").where("span", "=", span).where("day", "=", day).execute();
      if (packed) await insertTallies(db, [[span, day, packed.totals, packed.arms, packed.details]]);
    }
  });
}

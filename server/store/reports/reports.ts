import { append } from "../../core/groups.js";
import type { Database } from "../schema.js";
import { addPacked, addPackedArms } from "./packing.js";
import { commonest, type Path } from "./paths.js";
import { cover, type Days, dayOf, keyOf, type Period } from "./periods.js";
import { refreshTallies } from "./refresh.js";
import { duePeriods, unscanned } from "./stale.js";
import { emptyTally, type Tally, type Totals } from "./tally.js";

export interface Report extends Pick<Tally, "totals" | "positions" | "pages"> {
  /** The days that had views or boxes, in order. */
  days: (Totals & { day: number })[];
  paths: Path[];
  arePathsPartial: boolean;
  drops: { reason: string; count: number }[];
  /** Of all that is counted, whatever was asked for. */
  extent?: Days;
  transfer: ArrayBuffer[];
}

/** What the dashboard shows of the log. It reads the tallies as the last `refresh` left them. */
export function reportStore(db: Database) {
  const dayTallies = db.selectFrom("tallies").where("span", "=", 1);

  async function extentOfTallies(): Promise<Days | undefined> {
    const edge = (order: "asc" | "desc") => dayTallies.select("day").orderBy("day", order).limit(1).executeTakeFirst();
    const [first, last] = [await edge("asc"), await edge("desc")];
    return first && last && { first: first.day, last: last.day };
  }

  /** The stored tallies that add up to the days. */
  async function talliesOf(days: Days) {
    const waiting = db.selectFrom("stale_tallies").select(["span", "day"]).where("span", ">", 1);
    const stale = new Set((await waiting.execute()).map(keyOf));
    const bySpan = new Map<number, Period["day"][]>();
    for (const { span, day } of cover(days, (period) => !stale.has(keyOf(period)))) append(bySpan, span, day);
    return db
      .selectFrom("tallies")
      .where((row) => row.or(Array.from(bySpan, ([span, starts]) => row("span", "=", span).and("day", "in", starts))));
  }

  async function backlog(): Promise<number> {
    const { after, upTo } = await unscanned(db);
    return upTo - after;
  }

  return {
    /** About how many rows of the log no refresh has looked at. */
    backlog,
    isBehind: async () => (await backlog()) > 0 || (await duePeriods(db)).length > 0,
    refresh: () => refreshTallies(db),

    /**
     * @param asked Without it, all time.
     * @param targets For each page, the page that it counts for.
     */
    async read(asked: Days | undefined, targets: Int32Array, pathLimit: number): Promise<Report> {
      const extent = await extentOfTallies();
      const today = dayOf(Date.now());
      const days = asked ?? extent ?? { first: today, last: today };
      const sum = emptyTally(targets.length);
      for (const packed of await (await talliesOf(days)).selectAll().execute()) addPacked(sum, packed, targets);

      const series = dayTallies.select(["day", "totals"]).where("day", ">=", days.first).where("day", "<=", days.last);
      const drops = db
        .selectFrom("drops")
        .select(({ fn }) => ["reason", fn.sum<number>("count").as("count")])
        .$if(asked !== undefined, (all) => all.where("day", ">=", days.first).where("day", "<=", days.last))
        .groupBy("reason")
        .orderBy("count", "desc");
      const { totals, positions, pages, paths } = sum;
      return {
        totals,
        positions,
        pages,
        days: (await series.orderBy("day").execute()).map((row) => ({ day: row.day, ...JSON.parse(row.totals) })),
        paths: commonest(paths, pathLimit),
        arePathsPartial: paths.isPartial,
        drops: await drops.execute(),
        extent,
        transfer: Object.values(pages).map(({ buffer }) => buffer as ArrayBuffer),
      };
    },

    /** The counts of every experiment's arms. */
    async arms(since: number): Promise<Tally["arms"]> {
      const sum = emptyTally();
      const tallies = await talliesOf({ first: dayOf(since), last: Math.max(dayOf(since), dayOf(Date.now())) });
      for (const { arms } of await tallies.select("arms").execute()) addPackedArms(sum, arms);
      return sum.arms;
    },
  };
}

import { sql } from "kysely";
import type { PageId, PageStatus } from "../core/page.js";
import type { Impression, Rating, View } from "../core/view.js";
import { toImpression, toRating, toView, VIEW_COLUMNS } from "./log-records.js";
import { type Marks, readMarks } from "./marks.js";
import type { Database } from "./schema.js";

/** Some numbers of the sequence. */
interface Span {
  after: number;
  upTo: number;
}

interface Withdrawal {
  id: PageId;
  status: Exclude<PageStatus, "eligible">;
}

/** All that happened between two numbers of the sequence. */
export interface Changes {
  views: View[];
  /** Earlier views that have gained reading time or a visitor. */
  readings: View[];
  impressions: Impression[];
  /** Earlier impressions that have gained a click. */
  clicks: Impression[];
  ratings: Rating[];
  withdrawals: Withdrawal[];
  erased: string[];
}

/** Lets each instance keep its model in step with what all of them store. */
export function changeStore(db: Database) {
  /** @param marks Spares the queries for kinds of row that have not changed. */
  async function between({ after, upTo }: Span, marks: Marks): Promise<Changes> {
    const within = (column: string) => sql<boolean>`${sql.ref(column)} > ${after} and ${sql.ref(column)} <= ${upTo}`;
    // The unary plus keeps SQLite from scanning by `seq` when `revised` has the narrow range.
    const revised = sql<boolean>`${within("revised")} and +seq <= ${after}`;
    const views = db.selectFrom("views").select(VIEW_COLUMNS).where("struck", "=", 0);
    const lists = db.selectFrom("lists").selectAll().where("struck", "=", 0);
    const read = <Row>(mark: number, query: { execute(): Promise<Row[]> }) => (mark > after ? query.execute() : []);

    const [added, readings, impressions, clicks, ratings, withdrawals, erasures] = await Promise.all([
      read(marks.views, views.where(within("seq")).orderBy("seq")),
      read(marks.views, views.where(revised)),
      read(marks.views, lists.where(within("seq"))),
      read(marks.views, lists.where(revised).where("clicked", "is not", null)),
      read(marks.ratings, db.selectFrom("ratings").selectAll().where(within("revised"))),
      read(
        marks.pages,
        db
          .selectFrom("pages")
          .select(["id", "status"])
          .where(within("revised"))
          .where("status", "<>", "eligible")
          .$narrowType<Withdrawal>(),
      ),
      read(marks.purge, db.selectFrom("erasures").select("visitor").where(within("seq"))),
    ]);
    return {
      views: added.map(toView),
      readings: readings.map(toView),
      impressions: impressions.map((record) => toImpression(record, upTo)),
      clicks: clicks.map((record) => toImpression(record)),
      ratings: ratings.map(toRating),
      withdrawals,
      erased: erasures.map(({ visitor }) => visitor),
    };
  }

  return {
    marks: () => readMarks(db),

    /**
     * The next changes past `after`, over at most `step` numbers. A backlog of more than `limit` numbers
     * is for a rebuild: of that, only the withdrawals and erasures are given.
     */
    async next(after: number, step: number, limit: number): Promise<{ marks: Marks; upTo: number; changes?: Changes }> {
      const marks = await readMarks(db);
      if (marks.sequence <= after) return { marks, upTo: after };
      const skips = marks.sequence - after > limit;
      const upTo = skips ? marks.sequence : Math.min(marks.sequence, after + step);
      return {
        marks,
        upTo,
        changes: await between({ after, upTo }, skips ? { ...marks, views: 0, ratings: 0 } : marks),
      };
    },
  };
}

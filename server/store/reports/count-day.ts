import { setImmediate as nextTurn } from "node:timers/promises";
import { sql } from "kysely";
import { hashText } from "../../core/hash.js";
import { LIMITS } from "../../core/limits.js";
import type { PageId } from "../../core/page.js";
import { DAY, SESSION_GAP } from "../../core/time.js";
import { NOBODY, outlastsPause, visitKeyOf, visitorKeyOf } from "../../model/traffic/visit-key.js";
import { type Database, type ListRecord, NO_PAGE, type ViewRecord } from "../schema.js";
import { addTo } from "./grid.js";
import { addPath } from "./paths.js";
import { BUCKETS, bucketsOf, emptyTally, type Tally } from "./tally.js";

/** Few enough rows that a report, which shares the thread, never waits long. */
const BATCH = 4000;

type Moment = Pick<ViewRecord, "time" | "seq">;
type CountedList = Moment & Pick<ListRecord, "page" | "items" | "clicked">;
type CountedView = Moment &
  Pick<ViewRecord, "page" | "from_page" | "visitor" | "session" | "seconds" | "source" | "position" | "onward" | "arm">;

const VIEW_COLUMNS = sql`page, from_page, visitor, session, seconds, source, position, onward, arm`;

export async function countDay(db: Database, day: number): Promise<Tally> {
  const [start, end] = [day * DAY, (day + 1) * DAY];
  const tally = emptyTally();
  const pageBefore = followVisits();
  // A visit that crosses midnight has its last page in the day before.
  await eachRow<CountedView>(db, sql`${VIEW_COLUMNS} from views where`, start - SESSION_GAP, end, (view) => {
    const from = pageBefore(view);
    if (view.time >= start) countView(tally, view, from);
  });
  const boxes = sql`page, items, clicked from lists where source = 'recommendation' and`;
  await eachRow<CountedList>(db, boxes, start, end, (box) => countBox(tally, box));
  return tally;
}

/** Visits rows in the order of time. */
async function eachRow<Row extends Moment>(
  db: Database,
  selection: ReturnType<typeof sql>,
  start: number,
  end: number,
  visit: (row: Row) => void,
): Promise<void> {
  for (let last: Moment = { time: start, seq: -1 }; ; await nextTurn()) {
    const { rows } = await sql<Row>`
      select time, seq, ${selection} struck = 0 and time >= ${last.time} and time < ${end}
        and (time > ${last.time} or seq > ${last.seq})
      order by time, seq limit ${BATCH}`.execute(db);
    for (const row of rows) visit(row);
    if (rows.length < BATCH) return;
    last = rows[BATCH - 1];
  }
}

/** Gives each view's predecessor as the model does: the one that it names, or else its visit's last page. */
function followVisits(): (view: CountedView) => PageId {
  const latest = new Map<number, { page: PageId; time: number }>();
  return ({ page, time, from_page, visitor, session }) => {
    const view = { page, time, visitor: visitor ?? undefined, session: session ?? undefined };
    const visitorKey = visitorKeyOf(view);
    const visitKey = visitKeyOf(view, visitorKey);
    const last = latest.get(visitKey);
    if (visitKey !== NOBODY) latest.set(visitKey, view);
    return from_page ?? (last && outlastsPause(visitKey, visitorKey, time - last.time) ? last.page : NO_PAGE);
  };
}

function countView(tally: Tally, view: CountedView, from: PageId): void {
  const { totals, pages } = tally;
  const { page, seconds, position, arm } = view;
  const byBox = view.source === "recommendation";
  totals.views++;
  addTo(pages, "views", page);
  if (seconds !== null) {
    totals[byBox ? "boxTimed" : "otherTimed"]++;
    totals[byBox ? "boxSeconds" : "otherSeconds"] += Math.min(seconds, LIMITS.readingSeconds);
  }
  if (byBox) {
    totals.boxViews++;
    addTo(pages, "boxViews", page);
    if (position && position <= LIMITS.listItems) addTo(tally.positions, "boxViews", position - 1);
  }
  if (from !== NO_PAGE && from !== page) {
    addTo(pages, "stepsOut", from);
    if (byBox) addTo(pages, "sent", from);
    addPath(tally.paths, from, page, 1, Number(byBox));
  }
  if (arm !== null) {
    const buckets = bucketsOf(tally, arm);
    const bucket = hashText(`${view.visitor ?? view.seq}`) % BUCKETS;
    buckets.views[bucket]++;
    buckets.onward[bucket] += view.onward;
  }
}

function countBox({ totals, positions, pages }: Tally, { page, items, clicked }: CountedList): void {
  const depth = Math.max(JSON.parse(items).length, clicked ?? 0);
  totals.seen++;
  if (page !== null) addTo(pages, "seen", page);
  for (let position = 0; position < depth; position++) addTo(positions, "seen", position);
  if (!clicked) return;
  totals.clicks++;
  if (page !== null) addTo(pages, "clicks", page);
  addTo(positions, "clicks", clicked - 1);
}

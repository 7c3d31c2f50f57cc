import { MINUTE, SECOND, SESSION_GAP } from "../core/time.js";
import type { View } from "../core/view.js";
import { byParts } from "./batches.js";
import { bulkInsert } from "./bulk.js";
import { type StoredList, type StoredView, toView, VIEW_COLUMNS } from "./log-records.js";
import type { Change } from "./marks.js";
import type { ClickRecord, Database } from "./schema.js";

// Without consent the browser may carry nothing from one page to the next, so a click and the view that it leads to
// are joined here: by the two pages, and by the visitor where there is one.

const CLICK_COLUMNS = ["id", "position", "target", "page", "time", "visitor", "source", "items", "claimed"] as const;
const insertClicks = bulkInsert("clicks", CLICK_COLUMNS, "on conflict (id, position) do nothing");

/** How much sooner than its click a view can arrive, when the two requests race. */
const OVERTAKING = SECOND / 2;

export async function writeClicks(change: Change, lists: readonly StoredList[]): Promise<void> {
  for (const { id, clicked, items, page = null, time, visitor = null, source } of lists) {
    const target = clicked ? items[clicked - 1] : null;
    if (!clicked || target === null) continue;
    const click = {
      id,
      position: clicked,
      target,
      page,
      time,
      visitor,
      source,
      items: JSON.stringify(items),
      claimed: 0,
    };
    if (await insertClicks(change.db, [CLICK_COLUMNS.map((column) => click[column])]))
      await joinEarlyView(change, click);
  }
}

async function joinEarlyView(change: Change, click: ClickRecord): Promise<void> {
  const recent = change.db
    .selectFrom("views")
    .select(VIEW_COLUMNS)
    .where("time", ">", click.time - OVERTAKING);
  const records = await recent.where("page", "=", click.target).where("source", "=", "structure").execute();
  const view = records.find((record) => leadsTo(click, toView(record)));
  if (!view) return;
  const { source, position, items: list } = click;
  const fields = { source, position, list, revised: change.next() };
  await change.db.updateTable("views").set(fields).where("seq", "=", view.seq).execute();
  await claim(change.db, click);
  change.mark("views");
}

async function claim(db: Database, click: ClickRecord): Promise<void> {
  click.claimed = 1;
  const { id, position } = click;
  await db.updateTable("clicks").set({ claimed: 1 }).where("id", "=", id).where("position", "=", position).execute();
}

/** The same views, with the source and list of the click that led to each. */
export async function claimClicks(db: Database, views: readonly StoredView[]): Promise<readonly StoredView[]> {
  const waiting = db.selectFrom("clicks").selectAll().where("claimed", "=", 0).orderBy("time", "desc");
  const clicks = await byParts(
    views.map(({ page }) => page),
    (pages) => waiting.where("target", "in", pages).execute(),
  );
  if (clicks.length === 0) return views;

  const stored = await byParts(
    views.map(({ id }) => id),
    (ids) => db.selectFrom("views").select("id").where("id", "in", ids).execute(),
  );
  const begun = new Set(stored.map(({ id }) => id));
  const joined: StoredView[] = [];
  for (const view of views) {
    const click = begun.has(view.id) ? undefined : clicks.find((each) => leadsTo(each, view));
    begun.add(view.id);
    joined.push(
      click ? { ...view, source: click.source, position: click.position, list: JSON.parse(click.items) } : view,
    );
    if (click) await claim(db, click);
  }
  return joined;
}

export async function pruneClicks(db: Database, now: number): Promise<void> {
  await db
    .deleteFrom("clicks")
    .where("time", "<", now - SESSION_GAP)
    .execute();
}

function leadsTo(click: ClickRecord, view: View): boolean {
  // A known reader may open a link in a background tab and come to it much later.
  const patience = view.visitor ? SESSION_GAP : MINUTE;
  // A site that sends no referrer leaves `from` empty.
  const sameStart = view.from === null ? view.source !== "search" : view.from === click.page;
  return (
    !click.claimed &&
    click.target === view.page &&
    (click.visitor ?? undefined) === view.visitor &&
    sameStart &&
    view.time - click.time < patience
  );
}

import type { Impression, Rating, View } from "../core/view.js";
import { bulkInsert, lastByKey } from "./bulk.js";
import type { Change } from "./marks.js";
import { type ListRecord, NO_PAGE, type Schema, type ViewRecord } from "./schema.js";

export interface StoredView extends View {
  id: string;
  /** Argo's access chain, as it stood when the view was recorded. */
  chain?: number;
  onward?: boolean;
  arm?: string;
}

export interface StoredList extends Impression {
  id: string;
}

/** The columns that a `View` is made from. */
export const VIEW_COLUMNS = [
  "seq",
  "page",
  "time",
  "visitor",
  "session",
  "from_page",
  "seconds",
  "source",
  "position",
  "list",
] as const;

// A view that comes again can only add to itself, so retries and reordering are harmless.
const upsertViews = bulkInsert(
  "views",
  [...VIEW_COLUMNS, "id", "chain", "onward", "arm", "struck"],
  `on conflict (id) do update set revised = excluded.seq, onward = views.onward | excluded.onward,
     visitor = coalesce(views.visitor, excluded.visitor),
     seconds = case when excluded.seconds > coalesce(views.seconds, -1) then excluded.seconds else views.seconds end
   where views.page = excluded.page and (excluded.seconds > coalesce(views.seconds, -1)
     or excluded.onward > views.onward or (views.visitor is null and excluded.visitor is not null))`,
);

const upsertLists = bulkInsert(
  "lists",
  ["seq", "id", "page", "time", "visitor", "source", "items", "clicked", "struck"],
  `on conflict (id) do update set revised = excluded.seq, clicked = excluded.clicked, items = excluded.items
   where lists.clicked is null and (excluded.clicked is not null or length(excluded.items) > length(lists.items))`,
);

// Of two dated ratings the later holds, so that importing an old file again does not undo a change of mind.
const upsertRatings = bulkInsert(
  "ratings",
  ["visitor", "page", "rating", "time", "revised"],
  `on conflict (visitor, page) do update set rating = excluded.rating, time = excluded.time, revised = excluded.revised
   where coalesce(excluded.time, 0) >= coalesce(ratings.time, 0)
     and (excluded.rating <> ratings.rating or excluded.time is distinct from ratings.time)`,
);

const upsertVisitors = bulkInsert(
  "visitors",
  ["name", "last_seen"],
  "on conflict (name) do update set last_seen = excluded.last_seen where excluded.last_seen - visitors.last_seen > 3600000",
);

export function toView(record: Pick<ViewRecord, (typeof VIEW_COLUMNS)[number]>): View {
  return {
    page: record.page,
    time: record.time,
    visitor: record.visitor ?? undefined,
    session: record.session ?? undefined,
    from: record.from_page === NO_PAGE ? null : (record.from_page ?? undefined),
    seconds: record.seconds ?? undefined,
    source: record.source ?? undefined,
    position: record.position ?? undefined,
    list: record.list ? JSON.parse(record.list) : undefined,
  };
}

/** @param upTo A click that came after this number of the sequence is left for the changes that follow it. */
export function toImpression(record: ListRecord, upTo = Number.POSITIVE_INFINITY): Impression {
  return {
    page: record.page ?? undefined,
    time: record.time,
    visitor: record.visitor ?? undefined,
    source: record.source,
    items: JSON.parse(record.items),
    clicked: (record.revised ?? 0) > upTo ? undefined : (record.clicked ?? undefined),
  };
}

export function toRating({ visitor, page, rating, time }: Schema["ratings"]): Rating {
  return { visitor, page, rating, time: time ?? undefined };
}

/** This and the other writers count the rows that were new or different. */
export async function writeViews(change: Change, views: readonly StoredView[]): Promise<number> {
  const merged = new Map<string, StoredView>();
  for (const view of views) {
    const first = merged.get(view.id);
    merged.set(view.id, first ? mergeViews(first, view) : view);
  }
  const rows = Array.from(merged.values(), (view) => [
    change.next(),
    view.page,
    Math.round(view.time),
    view.visitor,
    view.session,
    view.from === null ? NO_PAGE : view.from,
    view.seconds,
    view.source,
    view.position,
    view.list && JSON.stringify(view.list),
    view.id,
    view.chain,
    view.onward ? 1 : 0,
    view.arm,
    0,
  ]);
  return announce(change, "views", views, await upsertViews(change.db, rows));
}

function mergeViews(first: StoredView, again: StoredView): StoredView {
  if (again.page !== first.page) return first;
  const seconds = (again.seconds ?? -1) > (first.seconds ?? -1) ? again.seconds : first.seconds;
  return { ...first, seconds, visitor: first.visitor ?? again.visitor, onward: first.onward || again.onward };
}

export async function writeLists(change: Change, lists: readonly StoredList[]): Promise<number> {
  const clickedLast = lists.toSorted((a, b) => Math.sign(a.clicked ?? 0) - Math.sign(b.clicked ?? 0));
  const rows = lastByKey(clickedLast, ({ id }) => id).map(({ id, page, time, visitor, source, items, clicked }) => {
    return [change.next(), id, page, time, visitor, source, JSON.stringify(items), clicked, 0];
  });
  return announce(change, "views", lists, await upsertLists(change.db, rows));
}

export async function writeRatings(change: Change, ratings: readonly Rating[]): Promise<number> {
  const oldestFirst = ratings.toSorted((a, b) => (a.time ?? 0) - (b.time ?? 0));
  const rows = lastByKey(oldestFirst, ({ visitor, page }) => `${page} ${visitor}`).map(
    ({ visitor, page, rating, time }) => [visitor, page, rating, time && Math.round(time), change.next()],
  );
  return announce(change, "ratings", ratings, await upsertRatings(change.db, rows));
}

/** Starts the retention period anew, to within an hour. */
export async function noteVisitors({ db }: Change, rows: readonly { visitor?: string }[]): Promise<void> {
  const now = Date.now();
  const names = new Set(rows.map(({ visitor }) => visitor));
  names.delete(undefined);
  await upsertVisitors(
    db,
    Array.from(names, (name) => [name, now]),
  );
}

async function announce(
  change: Change,
  topic: "views" | "ratings",
  rows: readonly { visitor?: string }[],
  written: number,
): Promise<number> {
  if (written > 0) {
    change.mark(topic);
    await noteVisitors(change, rows);
  }
  return written;
}

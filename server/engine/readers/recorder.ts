import { LIMITS } from "../../core/limits.js";
import { SECOND } from "../../core/time.js";
import { parseWebUrl } from "../../core/url.js";
import type { ListEvent, ReaderEvent, ViewEvent } from "../../protocol.js";
import type { StoredList, StoredView } from "../../store/log-records.js";
import type { Arms } from "../arms.js";
import type { Crawler } from "../crawler.js";
import type { LiveModel } from "../model/live-model.js";
import type { SharedState } from "../shared-state.js";
import type { Site } from "../site.js";
import type { DropReason, Drops } from "./drops.js";
import { createVotes, type Voter } from "./votes.js";
import type { WriteQueue } from "./write-queue.js";

export interface Reader extends Voter {
  /** Why nothing from this request may be recorded. */
  barred?: DropReason;
}

interface Needs {
  live: LiveModel;
  shared: SharedState;
  site: Site;
  queue: WriteQueue;
  drops: Drops;
  crawler: Crawler;
  arms: Arms;
}

/** Keeps a browser from naming, and so altering, a visit that the owner imported. */
const BROWSER_ID = "~";

const nameOf = ({ type, id }: ReaderEvent) => `${type} ${id}`;

/** Turns browsers' events into rows that hold page numbers and no addresses. */
export function createRecorder({ live, shared, site, queue, drops, crawler, arms }: Needs) {
  const votes = createVotes();

  function refusal(url: string): DropReason | undefined {
    const origin = parseWebUrl(url)?.origin ?? "";
    return site.owns(origin) ? undefined : site.isLocalCopy(origin) ? "local copy" : "foreign origin";
  }

  function toView(event: ViewEvent, reader: Reader, now: number): StoredView | DropReason {
    const page = site.findPublic(event.url);
    if (page === undefined) {
      crawler.hasten();
      return "unknown page";
    }
    const before = event.from === undefined ? undefined : site.findPublic(event.from);
    const from = before === page ? null : (before ?? null);
    if (!votes.admit(reader, `${from} ${page}`, nameOf(event))) return "vote cap";
    const { visitor } = reader;
    const seconds = Math.min(event.seconds, LIMITS.readingSeconds);
    // The view's first event may have been lost, so it began at least this long ago.
    const time = now - seconds * SECOND;
    const view: StoredView = {
      id: BROWSER_ID + event.id,
      page,
      from,
      visitor,
      seconds,
      time,
      source: event.search ? "search" : "structure",
      onward: event.onward,
      arm: arms.enter(event.id, visitor, time),
    };
    view.chain = live.model.traffic.chainOf(view);
    return view;
  }

  function toList(event: ListEvent, reader: Reader, time: number): StoredList | DropReason {
    const page = site.findPublic(event.url);
    const items = event.items.map((url) => site.findPublic(url) ?? null);
    if (items.every((item) => item === null)) return "unknown page";
    if (!votes.admit(reader, `list ${page}`, nameOf(event))) return "vote cap";
    const { source, clicked } = event;
    return { id: BROWSER_ID + event.id, page, time, visitor: reader.visitor, source, items, clicked };
  }

  return {
    /** Resolves once the events are on disk, with the counts of those that were dropped. */
    async record(events: readonly ReaderEvent[], reader: Reader): Promise<Partial<Record<DropReason, number>>> {
      const now = Date.now();
      const views: StoredView[] = [];
      const lists: StoredList[] = [];
      const dropped: Partial<Record<DropReason, number>> = {};
      for (const event of events) {
        // A test browser sends a page's last report under its own name, whatever it went by until then.
        const excused = reader.barred === "bot" && votes.knows(nameOf(event));
        const row =
          (excused ? undefined : reader.barred) ??
          refusal(event.url) ??
          (event.type === "view" ? toView(event, reader, now) : toList(event, reader, now));
        if (typeof row === "string") {
          dropped[row] = (dropped[row] ?? 0) + 1;
          drops.count(row);
        } else if ("items" in row) lists.push(row);
        else views.push(row);
      }
      if (views.length + lists.length === 0) return dropped;
      await queue.add({ views, lists }).catch((error) => {
        drops.count("not stored", views.length + lists.length);
        throw error;
      });
      return dropped;
    },

    /** Resolves once the rating is on disk and in the model. */
    async rate(url: string, rating: number, reader: Reader & { visitor: string }): Promise<DropReason | undefined> {
      const page = site.findPublic(url);
      // A visitor has one rating of a page, however often they change it.
      const admitted = () =>
        votes.admit({ network: reader.network }, `rating ${page}`, `rating ${page} ${reader.visitor}`);
      const reason = reader.barred ?? (page === undefined ? "unknown page" : admitted() ? undefined : "vote cap");
      if (reason) drops.count(reason);
      if (reason || page === undefined) return reason;
      await queue.add({ ratings: [{ visitor: reader.visitor, page, rating, time: Date.now() }] });
      await shared.sync();
      return undefined;
    },
  };
}

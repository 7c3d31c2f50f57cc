import type { PageId } from "../../core/page.js";
import { readRows } from "../../ingest/files/read-rows.js";
import type { VisitRow } from "../../ingest/files/rows.js";
import type { Builder } from "../model/builder.js";
import type { LiveModel } from "../model/live-model.js";
import { backlogLimit } from "../model/staleness.js";
import type { SharedState } from "../shared-state.js";
import type { Site } from "../site.js";
import type { RemoteStore } from "../threads/remote-store.js";
import { toStoredView } from "../visit-rows.js";
import type { Drops } from "./drops.js";
import type { WriteQueue } from "./write-queue.js";

interface Needs {
  store: RemoteStore;
  live: LiveModel;
  builder: Builder;
  shared: SharedState;
  site: Site;
  queue: WriteQueue;
  drops: Drops;
}

/** Stores all of the owner's visit rows or, if one is bad, none. Resolves once they are on disk and in the model. */
export async function recordVisits(
  needs: Needs,
  input: unknown[],
): Promise<{ accepted: number; unknownPages: number }> {
  const rows: VisitRow[] = [];
  for await (const batch of readRows("visits", input, { origin: needs.site.origins()[0] })) rows.push(...batch);
  const pages = await findPages(needs, rows);
  const visits = rows.flatMap((row) => toStoredView(row, (url) => pages.get(url)) ?? []);
  await needs.queue.add({ visits });
  // The rows are safe, whether or not the model can follow just now.
  const isBulk = visits.length >= backlogLimit(needs.live.parts) / 2;
  await (isBulk ? needs.builder.settle() : needs.shared.sync()).catch(() => {});
  const unknownPages = rows.length - visits.length;
  if (unknownPages > 0) needs.drops.count("unknown page", unknownPages);
  return { accepted: visits.length, unknownPages };
}

async function findPages({ store, live }: Needs, rows: VisitRow[]): Promise<Map<string, PageId | undefined>> {
  const pages = new Map<string, PageId | undefined>();
  const missing: string[] = [];
  for (const url of rows.flatMap(({ url, from, list = [] }) => [url, from, ...list])) {
    if (!url || pages.has(url)) continue;
    pages.set(url, live.model.catalogue.find(url));
    if (pages.get(url) === undefined) missing.push(url);
  }
  // Pages that were imported a moment ago are not in the model yet.
  if (missing.length > 0)
    (await store.pages.find(missing)).forEach((page, index) => void pages.set(missing[index], page));
  return pages;
}

import type { PageId } from "../core/page.js";
import type { CrawlStore, PageUpdate, StoredPage } from "../ingest/crawl/crawl-store.js";
import { inBatches } from "./batches.js";
import { bulkInsert } from "./bulk.js";
import { type Change, write } from "./marks.js";
import { numberPages, type PageDraft, storedKey, toPage, writePages } from "./page-records.js";
import type { Database } from "./schema.js";
import { readSetting, writeSetting } from "./settings.js";

const BATCH = 500;

const upsertStates = bulkInsert(
  "crawl_states",
  ["page", "state", "outlinks"],
  "on conflict (page) do update set state = excluded.state, outlinks = coalesce(excluded.outlinks, crawl_states.outlinks)",
);

export function crawlStore(db: Database): CrawlStore {
  const states = db.selectFrom("pages").leftJoin("crawl_states", "crawl_states.page", "pages.id");
  return {
    pages: () =>
      inBatches<StoredPage & { id: PageId }>(async (last) => {
        const query = states.select(["id", "url", "status", "imported", "state"]).where("id", ">", last?.id ?? -1);
        const records = await query.orderBy("id").limit(BATCH).execute();
        return records.map((record) => ({
          ...record,
          imported: record.imported === 1,
          state: record.state ?? undefined,
        }));
      }),

    async outlinks(url) {
      const record = await states.select("outlinks").where("key", "=", storedKey(url)).executeTakeFirst();
      return record?.outlinks ?? undefined;
    },

    save: (updates) =>
      write(db, async (change) => {
        for (let start = 0; start < updates.length; start += BATCH) {
          await applyUpdates(change, updates.slice(start, start + BATCH));
        }
      }),

    readNotes: (root) => readSetting<string>(db, `notes:${root}`),
    writeNotes: (root, notes) => writeSetting(db, `notes:${root}`, notes),
  };
}

async function applyUpdates(change: Change, updates: PageUpdate[]): Promise<void> {
  const keys = updates.map(({ url }) => storedKey(url));
  const numbers = await numberPages(change, keys);
  const targetKeys = updates.flatMap(({ aliasOf }) => (aliasOf ? [storedKey(aliasOf)] : []));
  const query = change.db.selectFrom("pages").selectAll();
  const records = await query.where("key", "in", [...keys, ...targetKeys]).execute();
  const stored = new Map(records.map((record) => [record.id, toPage(record)]));
  for (const { key, id } of records) numbers.set(key, id);

  const drafts = new Map<PageId, PageDraft>();
  const states = new Map<PageId, [PageId, string, string | undefined]>();
  updates.forEach(({ url, status, aliasOf, label, body, state, outlinks }, index) => {
    const id = numbers.get(keys[index]) as PageId;
    const before = drafts.get(id) ?? stored.get(id);
    if (before?.imported) return;
    const { title = "", image, language, categories = [] } = label ?? before ?? {};
    const { text = "", published, links = [], facets = {} } = body ?? before ?? {};
    const target = aliasOf === undefined ? undefined : numbers.get(storedKey(aliasOf));
    const content = { url, title, image, language, categories, text, published, links, facets };
    drafts.set(id, { ...content, status, aliasOf: target, imported: false });
    states.set(id, [id, state, outlinks ?? states.get(id)?.[2]]);
  });
  await writePages(change, drafts);
  await upsertStates(change.db, [...states.values()]);
}

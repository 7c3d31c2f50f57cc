import { pageKey } from "../../../server/core/url.js";
import type { CrawlStore } from "../../../server/ingest/crawl/crawl-store.js";

const keyOf = (url: string) => pageKey(new URL(url));

/** The crawler's store as a map, which also holds the crawler to its side of the port. */
export function createMemoryStore() {
  const rows = new Map<string, any>();
  const notes = new Map<string, string>();
  const store: CrawlStore = {
    async *pages() {
      yield [...rows.values()].map(({ url, status, imported, state }) => ({ url, status, imported, state }));
    },
    outlinks: async (url) => rows.get(keyOf(url))?.outlinks,
    async save(updates) {
      for (const { url, status, aliasOf, label, body, state, outlinks } of updates) {
        if (aliasOf && !rows.has(keyOf(aliasOf))) throw new Error(`${url} points at ${aliasOf}, which is not stored`);
        const row = rows.get(keyOf(url)) ?? { imported: false };
        if (row.imported) continue;
        rows.set(keyOf(url), {
          ...row,
          ...label,
          ...body,
          url,
          status,
          aliasOf,
          state,
          outlinks: outlinks ?? row.outlinks,
        });
      }
    },
    readNotes: async (root) => notes.get(root),
    writeNotes: async (root, text) => void notes.set(root, text),
  };
  return { store, rows, row: (url: string) => rows.get(keyOf(url)) };
}

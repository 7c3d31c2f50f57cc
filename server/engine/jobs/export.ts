import { buildDirectory } from "../../core/directory.js";
import type { PageId } from "../../core/page.js";
import type { ExportKind, Rows } from "../../ingest/files/rows.js";
import { compileRules } from "../../recommend/rules.js";
import type { Store } from "../../store/store.js";
import { readContent } from "../stored-content.js";
import { toVisitRow } from "../visit-rows.js";
import { readOutline } from "./outline.js";

export const exportRows: { [Kind in ExportKind]: (store: Store) => AsyncIterable<Rows[Kind][]> } = {
  async *pages(store) {
    const isExcluded = await exclusions(store);
    for await (const page of store.pages.all()) {
      if (page.status !== "eligible" || isExcluded(page.id)) continue;
      const { url, title, text, image, language, published, categories, links, facets } = page;
      yield [{ url, title, text, image, language, published, categories, links, facets }];
    }
  },

  async *visits(store) {
    const urlOf = await addresses(store);
    for await (const views of store.log.storedViews()) yield views.map((view) => toVisitRow(view, urlOf));
  },

  async *ratings(store) {
    const urlOf = await addresses(store);
    for await (const ratings of store.log.ratings())
      yield ratings.map(({ page, ...rating }) => ({ ...rating, url: urlOf(page) }));
  },

  async *orders(store) {
    yield await store.log.orders();
  },
};

async function addresses(store: Store): Promise<(page: PageId) => string> {
  const entries = await store.pages.directory();
  const { targets } = buildDirectory(entries);
  return (page) => entries[targets[page]].url;
}

async function exclusions(store: Store): Promise<(page: PageId) => boolean> {
  const content = await readContent(store);
  if (!content.rules.some(({ exclude }) => exclude)) return () => false;
  const rules = compileRules(content, await readOutline(store));
  const now = Date.now();
  return (page) => rules.isExcluded(page, now);
}

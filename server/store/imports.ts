import type { PageContent } from "../core/page.js";
import type { Order, Rating } from "../core/view.js";
import { bulkInsert, lastByKey } from "./bulk.js";
import { noteVisitors, type StoredView, writeRatings, writeViews } from "./log-records.js";
import { type Change, write } from "./marks.js";
import { numberPages, type PageDraft, storedKey, writePages } from "./page-records.js";
import type { Database } from "./schema.js";

type Batches<Row> = AsyncIterable<Row[]> | Iterable<Row[]>;

const PAGES_PER_QUERY = 500;

const insertOrders = bulkInsert(
  "orders",
  ["visitor", "list", "item", "rank"],
  "on conflict (visitor, list, item) do update set rank = excluded.rank where excluded.rank <> orders.rank",
);

/** Each import is one transaction, and counts the rows that were new or different. */
export function importStore(db: Database) {
  const allOrNothing =
    <Row>(writeRows: (change: Change, rows: Row[]) => Promise<number>) =>
    (batches: Batches<Row>): Promise<number> =>
      write(db, async (change) => {
        let written = 0;
        for await (const rows of batches) written += await writeRows(change, rows);
        return written;
      });

  return {
    pages: allOrNothing<PageContent>(writeImportedPages),
    visits: allOrNothing<StoredView>(writeViews),
    ratings: allOrNothing<Rating>(writeRatings),
    orders: allOrNothing<Order>(writeOrders),
  };
}

async function writeImportedPages(change: Change, rows: PageContent[]): Promise<number> {
  let written = 0;
  for (let start = 0; start < rows.length; start += PAGES_PER_QUERY) {
    const pages = rows.slice(start, start + PAGES_PER_QUERY);
    const keys = pages.map(({ url }) => storedKey(url));
    const numbers = await numberPages(change, keys);
    const drafts = pages.map((page, index): [number, PageDraft] => [
      numbers.get(keys[index]) as number,
      { ...page, status: "eligible", imported: true },
    ]);
    written += await writePages(change, new Map(drafts));
  }
  return written;
}

async function writeOrders(change: Change, orders: Order[]): Promise<number> {
  const rows = orders.map(({ visitor, list, item, rank }) => [visitor, list, item, rank]);
  const written = await insertOrders(
    change.db,
    lastByKey(rows, (row) => JSON.stringify(row.slice(0, 3))),
  );
  if (written > 0) await noteVisitors(change, orders);
  return written;
}

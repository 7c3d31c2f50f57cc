import { sql } from "kysely";
import type { PageContent } from "../core/page.js";
import type { Order, Rating } from "../core/view.js";
import type { Connection } from "./connect.js";
import { noteVisitors, type StoredView, writeRatings, writeViews } from "./log-records.js";
import { type Change, write } from "./marks.js";
import { writeOrders } from "./orders.js";
import { numberPages, type PageDraft, storedKey, writePages } from "./page-records.js";

type Batches<Row> = AsyncIterable<Row[]> | Iterable<Row[]>;

const PAGES_PER_QUERY = 500;

/** In KiB. An import touches the whole index of visitors at random, and SQLite would keep reading it back. */
const IMPORT_CACHE = 256 * 1024;

/** Each import is one transaction, and counts the rows that were new or different. */
export function importStore({ db, kind }: Connection) {
  const allOrNothing =
    <Row>(writeRows: (change: Change, rows: Row[]) => Promise<number>) =>
    (batches: Batches<Row>): Promise<number> =>
      write(db, async (change) => {
        if (kind === "sqlite") await sql`pragma cache_size = ${sql.lit(-IMPORT_CACHE)}`.execute(change.db);
        let written = 0;
        for await (const rows of batches) written += await writeRows(change, rows);
        return written;
      });

  return {
    pages: allOrNothing<PageContent>(writeImportedPages),
    visits: allOrNothing<StoredView>(writeViews),
    ratings: allOrNothing<Rating>(writeRatings),
    orders: allOrNothing<Order>(writeImportedOrders),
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

async function writeImportedOrders(change: Change, orders: Order[]): Promise<number> {
  const written = await writeOrders(change.db, orders);
  if (written > 0) await noteVisitors(change, orders);
  return written;
}

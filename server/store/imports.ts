import { sql } from "kysely";
import type { PageContent } from "../core/page.js";
import type { Order, Rating } from "../core/view.js";
import type { Connection } from "./connect.js";
import { noteVisitors, type StoredView, writeRatings, writeViews } from "./log-records.js";
import type { Change } from "./marks.js";
import { writeOrders } from "./orders.js";
import { numberPages, type PageDraft, storedKey, writePages } from "./page-records.js";
import { type Batches, type WriteRows, writeInTurns } from "./turns.js";

const PAGES_PER_QUERY = 500;

/** In KiB. An import touches the whole index of visitors at random, and SQLite would keep reading it back. */
const IMPORT_CACHE = 256 * 1024;

/** Counts the rows that were new or different. */
export function importStore(connection: Connection) {
  const importer =
    <Row>(writeRows: WriteRows<Row>, { readsFirst = false } = {}) =>
    async (batches: Batches<Row>, checked?: Promise<void>): Promise<number> => {
      const isSqlite = connection.kind === "sqlite";
      if (isSqlite) await sql`pragma cache_size = ${sql.lit(-IMPORT_CACHE)}`.execute(connection.db);
      // On PostgreSQL a batch is one statement, so one that is queued behind it cannot overtake any of its rows.
      return writeInTurns(connection, batches, writeRows, { checked, queues: !isSqlite && !readsFirst });
    };

  return {
    pages: importer<PageContent>(writeImportedPages, { readsFirst: true }),
    visits: importer<StoredView>(writeViews),
    ratings: importer<Rating>(writeRatings),
    orders: importer<Order>(writeImportedOrders),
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

import { LRUCache } from "lru-cache";
import { CATEGORY_PREFIX } from "../../core/content.js";
import { buildDirectory, findPage } from "../../core/directory.js";
import type { PageId } from "../../core/page.js";
import { readRows } from "../../ingest/files/read-rows.js";
import type { FileOptions, ImportKind, Rows } from "../../ingest/files/rows.js";
import { toStoredView } from "../visit-rows.js";
import type { JobContext } from "./jobs.js";
import { spooled, type Writer } from "./spool.js";

export interface ImportOptions extends FileOptions {
  skipBadRows?: boolean;
}

export interface ImportSummary {
  /** The good rows in the file. */
  rows: number;
  /** Those that were new or different. */
  stored: number;
  /** Rows that name a page that the engine does not know. Those of orders are stored all the same. */
  unknownPages: Tally;
  badRows: Tally;
  /** The lines of a log that were no page view, by reason. */
  leftOut: Record<string, number>;
}

export interface Tally {
  count: number;
  examples: string[];
}

const EXAMPLES = 5;

export async function importRows(
  { store, config, report }: JobContext,
  { kind, input, options }: { kind: ImportKind; input: string | unknown[]; options: ImportOptions },
): Promise<ImportSummary> {
  const { skipBadRows, ...fileOptions } = options;
  const directory = buildDirectory(await store.pages.directory());
  const find = remembering((url) => findPage(directory, url));
  const origins = [...config.site, ...((await store.settings.read()).origins ?? []), ...directory.origins];
  const summary: ImportSummary = {
    rows: 0,
    stored: 0,
    unknownPages: { count: 0, examples: [] },
    badRows: { count: 0, examples: [] },
    leftOut: {},
  };

  async function load<Kind extends ImportKind, Stored>(
    rowKind: Kind,
    convert: (row: Rows[Kind]) => Stored | undefined,
    write: Writer<Stored>,
  ): Promise<ImportSummary> {
    const batches = readRows(rowKind, input, {
      ...fileOptions,
      origin: origins[0] && new URL(origins[0]).origin,
      isPage: (url) => find(url) !== undefined,
      onBadRow: skipBadRows ? ({ message }) => count(summary.badRows, message) : undefined,
      onLeftOut(reason) {
        summary.leftOut[reason] = (summary.leftOut[reason] ?? 0) + 1;
      },
      onWarning: (warning) => report({ warning }),
      onProgress: (done, total) => report({ stage: "Reading", done, total }),
    });
    async function* converted(): AsyncGenerator<Stored[]> {
      for await (const rows of batches) {
        summary.rows += rows.length;
        yield rows.map(convert).filter((row) => row !== undefined);
      }
    }
    summary.stored = await spooled({ store, config, report }, converted(), write);
    return summary;
  }

  const unknown = (url: string) => count(summary.unknownPages, url);
  switch (kind) {
    case "pages":
      return load(kind, (page) => page, store.imports.pages);
    case "orders":
      return load(
        kind,
        (order) => {
          // An order names its items by address, so it is whole again once the page is known.
          if (!order.item.startsWith(CATEGORY_PREFIX) && find(order.item) === undefined) unknown(order.item);
          return order;
        },
        store.imports.orders,
      );
    case "ratings":
      return load(
        kind,
        ({ url, ...rating }) => {
          const page = find(url);
          return page === undefined ? unknown(url) : { ...rating, page };
        },
        store.imports.ratings,
      );
    default:
      return load(kind, (row) => toStoredView(row, find) ?? unknown(row.url), store.imports.visits);
  }
}

function count(tally: Tally, example: string): undefined {
  tally.count++;
  if (tally.examples.length < EXAMPLES && !tally.examples.includes(example)) tally.examples.push(example);
}

/** A log names the same addresses again and again, and parsing one costs more than the rest of its row. */
function remembering(find: (url: string) => PageId | undefined): typeof find {
  const known = new LRUCache<string, { page?: PageId }>({ max: 200_000, memoMethod: (url) => ({ page: find(url) }) });
  // The copy lets go of the megabyte of file that a parsed address is a slice of.
  return (url) => (known.get(url) ?? known.memo(structuredClone(url))).page;
}

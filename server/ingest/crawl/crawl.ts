import { setMaxListeners } from "node:events";
import { DesirepathError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { connect } from "./connect.js";
import { crawlRoot } from "./crawl-root.js";
import type { CrawlStore } from "./crawl-store.js";
import { readNotes } from "./notes.js";
import { type CrawlProgress, type CrawlSummary, createReport } from "./report.js";
import { createScope, isTwin, looksLikePage, parseRoot } from "./scope.js";

export type { CrawlProgress, CrawlSummary };

export interface CrawlOptions {
  /** Each stands for the pages under it. */
  roots: string[];
  /** A `poll` reads sitemaps, feeds and the root page, then only what they show to be new, changed or dropped. */
  mode: "full" | "poll";
  store: CrawlStore;
  /** Ends the crawl early. What was learned is saved, and the summary is not `complete`. */
  signal?: AbortSignal;
  onProgress?: (progress: CrawlProgress) => void;
  /** The most requests in flight to one site. */
  concurrency?: number;
  /** Whether to honour `Crawl-delay` and to ease off as the host slows. */
  polite?: boolean;
  maxPages?: number;
}

/** Throws a `DesirepathError` if no root can be read. */
export async function crawl(options: CrawlOptions): Promise<CrawlSummary> {
  const starts = options.roots.map(parseRoot);
  const origins = [...new Set(starts.map(({ origin }) => origin))];
  const summary: CrawlSummary = {
    done: 0,
    found: 0,
    changed: 0,
    parsed: 0,
    failed: 0,
    complete: true,
    origins,
    warnings: [],
  };
  const isPage = (url: URL) => starts.some((start) => isTwin(url, start)) && looksLikePage(url);
  const groups = groupByOutermost(starts);
  const errors: DesirepathError[] = [];
  for (const group of groups) {
    try {
      await crawlGroup(group, summary, isPage, options);
    } catch (error) {
      if (!(error instanceof DesirepathError)) throw error;
      errors.push(error);
      summary.complete = false;
      summary.warnings.push(error.message);
    }
  }
  if (errors.length > 0 && errors.length === groups.length) throw errors[0];
  return summary;
}

/** A root that lies under another is crawled with it, so that neither hides the other's pages. */
function groupByOutermost(starts: URL[]): URL[][] {
  const groups: URL[][] = [];
  for (const scope of starts.map(createScope).sort((a, b) => a.key.length - b.key.length)) {
    const outer = groups.find(([start]) => createScope(start).holds(scope.key));
    if (outer) outer.push(scope.start);
    else groups.push([scope.start]);
  }
  return groups;
}

async function crawlGroup(
  [start, ...seeds]: URL[],
  summary: CrawlSummary,
  isPage: (url: URL) => boolean,
  options: CrawlOptions,
) {
  const { store, concurrency = 4, polite = true, maxPages = LIMITS.crawlPages } = options;
  const { key } = createScope(start);
  let notes = await readNotes(store, key);
  const saved = JSON.stringify(notes);
  if (notes.restUntil && notes.restUntil > Date.now()) throw restError(start, notes.restUntil);

  const report = createReport(summary);
  const { signal } = report;
  setMaxListeners(0, signal);
  const stop = () => report.stop();
  options.signal?.addEventListener("abort", stop);
  if (options.signal?.aborted) stop();
  let restUntil: number | undefined;
  function onLongRest(until: number): void {
    restUntil = until;
    report.stop(restError(start, until).message);
  }

  try {
    const connection = await connect(start, notes, { concurrency, polite, signal, onLongRest });
    const { origin } = connection.scope.start;
    if (!summary.origins.includes(origin)) summary.origins.push(origin);
    const isPoll = options.mode === "poll" && notes.isLearned;
    const onProgress = () =>
      options.onProgress?.({ done: summary.done, found: summary.found, changed: summary.changed });
    const rootOptions = { isPoll, seeds, store, report, concurrency, maxPages, isPage, onProgress };
    const result = await crawlRoot(connection, notes, rootOptions).finally(connection.client.close);
    notes = result.notes;
    summary.complete &&= result.isComplete;
  } catch (error) {
    if (!options.signal?.aborted) throw restUntil ? restError(start, restUntil) : error;
    summary.complete = false;
  } finally {
    options.signal?.removeEventListener("abort", stop);
    const text = JSON.stringify({ ...notes, restUntil });
    if (text !== saved) await store.writeNotes(key, text);
  }
}

function restError(start: URL, until: number): DesirepathError {
  const time = new Date(until).toISOString();
  return new DesirepathError(
    "site-resting",
    `${start.origin} asked, with Retry-After, for no requests until ${time}. Crawl again then.`,
  );
}

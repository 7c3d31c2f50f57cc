import { pageKey } from "../../core/url.js";
import { validatorsOf } from "./client.js";
import type { Connection } from "./connect.js";
import type { CrawlStore } from "./crawl-store.js";
import type { Entry } from "./entry.js";
import { createFrontier } from "./frontier.js";
import { crawlFully } from "./full-crawl.js";
import { openLedger } from "./ledger.js";
import type { Notes } from "./notes.js";
import { findNews, isWorthPolling } from "./poll.js";
import type { Report } from "./report.js";
import { createSourceReader } from "./sources.js";
import { createVisitor } from "./visitor.js";

export interface RootOptions {
  isPoll: boolean;
  /** More addresses to start from. */
  seeds: URL[];
  store: CrawlStore;
  report: Report;
  maxPages: number;
  concurrency: number;
  isPage(url: URL): boolean;
  onProgress(): void;
}

const MAX_NOTED_FAILURES = 1000;
const POLL_RETRIES = 5;

/** Crawls the pages under one root, and returns the notes for the next crawl. */
export async function crawlRoot(
  connection: Connection,
  notes: Notes,
  options: RootOptions,
): Promise<{ notes: Notes; isComplete: boolean }> {
  const { scope, root } = connection;
  const { isPoll, store, report } = options;
  const { summary, signal } = report;
  const sources = createSourceReader(connection, notes, { isPoll, onFailure: report.fail, onWarning: report.warn });
  await sources.readSitemaps();
  if (notes.isLearned) await sources.readFeeds(notes.feeds);
  const rootNote = root?.status === 200 ? validatorsOf(root) : notes.root;
  const isRootChanged = rootNote?.hash !== notes.root?.hash;
  const hasNews = isRootChanged || sources.reread.size + sources.mentions.size + Object.keys(notes.retries).length > 0;
  if (isPoll && !hasNews) return { notes, isComplete: false };

  const ledger = await openLedger(store, scope, notes.templateLinks, () => summary.changed++);
  const { entries } = ledger;
  const knowsSitemapOf = ({ state }: Entry) => (state.sitemap ? sources.reread.has(state.sitemap) : !isPoll);
  const frontier = createFrontier(scope, { ...options, signal, onFound: () => summary.found++ });
  const visit = createVisitor({
    ...options,
    connection,
    ledger,
    mentions: sources.mentions,
    knowsSitemapOf,
    onMissing: frontier.miss,
  });
  const isWanted = isPoll ? (key: string) => isWorthPolling(entries.get(key)) : undefined;
  const drain = (isUnlisted?: boolean) =>
    frontier.drain(async (url) => {
      for (const link of await visit(url, isUnlisted)) frontier.add(link, isWanted);
      summary.done++;
      options.onProgress();
    });

  let outcome = { feeds: notes.feeds, isComplete: false };
  try {
    if (isPoll) {
      const news = findNews(sources, entries, isRootChanged ? notes.root?.hash : undefined);
      if (isRootChanged && root) frontier.add(root.url.href);
      for (const url of [...news, ...Object.keys(notes.retries)]) frontier.add(url);
      await drain();
    } else {
      outcome = await crawlFully({ connection, notes, sources, ledger, frontier, drain, report, seeds: options.seeds });
    }
  } finally {
    await ledger.finish();
  }
  const templateLinks = ledger.templateLinks();
  if (signal.aborted) return { notes: { ...notes, templateLinks }, isComplete: false };
  if (frontier.isOverfull())
    report.warn(`Stopped at ${options.maxPages} pages. Crawl a part of the site, or raise maxPages.`);

  const failures = [...report.failures].slice(0, MAX_NOTED_FAILURES);
  const retries = failures
    .filter((address) => frontier.has(pageKey(new URL(address))))
    .map((address): [string, number] => [address, (notes.retries[address] ?? POLL_RETRIES + 1) - 1])
    .filter(([, left]) => left > 0);
  return {
    isComplete: outcome.isComplete,
    notes: {
      isLearned: true,
      root: rootNote,
      sources: sources.notes,
      feeds: outcome.feeds,
      failures: isPoll ? notes.failures : failures,
      retries: Object.fromEntries(retries),
      templateLinks,
    },
  };
}

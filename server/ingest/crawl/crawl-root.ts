import { pageKey } from "../../core/url.js";
import { validatorsOf } from "./client.js";
import { type Connection, emptyRootError } from "./connect.js";
import type { CrawlStore } from "./crawl-store.js";
import { type Entry, isLive } from "./entry.js";
import { createFrontier, type FrontierOptions } from "./frontier.js";
import { type Ledger, openLedger } from "./ledger.js";
import type { Notes } from "./notes.js";
import { findNews } from "./poll.js";
import type { Report } from "./report.js";
import { isTwin } from "./scope.js";
import { createSourceReader } from "./sources.js";
import { createVisitor } from "./visitor.js";

export interface RootOptions extends Pick<FrontierOptions, "maxPages" | "concurrency"> {
  isPoll: boolean;
  /** More addresses to start from. */
  seeds: URL[];
  store: CrawlStore;
  report: Report;
  isPage(url: URL): boolean;
  onProgress(): void;
}

const MAX_FEEDS = 5;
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
  if (isPoll) await sources.readFeeds(notes.feeds);
  const sourceFailures = new Set(report.failures);
  const rootNote = root?.status === 200 ? validatorsOf(root) : notes.root;
  const isRootChanged = rootNote?.hash !== notes.root?.hash;
  if (
    isPoll &&
    !isRootChanged &&
    sources.reread.size + sources.mentions.size + Object.keys(notes.retries).length === 0
  ) {
    return { notes, isComplete: false };
  }

  const ledger = await openLedger(store, scope, notes.templateLinks, () => summary.changed++);
  const { entries } = ledger;
  const frontier = createFrontier(scope, { ...options, signal, onFound: () => summary.found++ });
  const knowsSitemapOf = ({ state }: Entry) => (state.sitemap ? sources.reread.has(state.sitemap) : !isPoll);
  const visit = createVisitor({ ...options, connection, ledger, mentions: sources.mentions, knowsSitemapOf });
  // A poll follows links only to pages that it does not have.
  const isWanted = (key: string) => {
    const entry = entries.get(key);
    return !isPoll || !entry || entry.state.isUnlisted === true || entry.state.facts.kind === "gone";
  };
  const drain = (isUnlisted?: boolean) =>
    frontier.drain(async (url) => {
      for (const link of await visit(url, isUnlisted)) frontier.add(link, isWanted);
      summary.done++;
      options.onProgress();
    });

  let feeds = notes.feeds;
  let isComplete = false;
  try {
    if (!isPoll || isRootChanged) frontier.add((root?.url ?? scope.start).href);
    if (isPoll) for (const url of [...findNews(sources, entries), ...Object.keys(notes.retries)]) frontier.add(url);
    else {
      for (const { href } of [scope.start, ...options.seeds]) frontier.add(href);
      await sources.readFeeds(feeds);
      for (const { url } of sources.mentions.values()) frontier.add(url);
    }
    await drain();

    if (!isPoll && !signal.aborted) {
      await ledger.save();
      feeds = feedsOf(ledger, connection);
      await sources.readFeeds(feeds);
      for (const [key, { url, story }] of sources.mentions) {
        if (story && entries.get(key)?.state.facts.kind === "blank") frontier.revisit(url);
        else frontier.add(url);
      }
      await drain();
      await ledger.save();
      const reached = [...entries.values()].filter((entry) => frontier.has(entry.key) && isLive(entry));
      if (reached.length === 0 && sources.mentions.size === 0 && !signal.aborted) throw emptyRootError(connection);
      // A fault that was there last time too hides nothing new. A lone page may be a maintenance notice.
      const isExcused = (address: string) => notes.failures.includes(address) && !(address in notes.sources);
      const isLone = reached.length <= 1 && entries.size > 2;
      isComplete = !signal.aborted && !frontier.isOverfull() && !isLone && [...report.failures].every(isExcused);

      // Pages that nothing leads to are still asked for, since they may have moved or gone.
      for (const entry of entries.values()) if (isLive(entry) && !entry.isImported && !isLone) frontier.add(entry.url);
      await drain(isComplete);
    }
  } finally {
    await ledger.finish();
  }
  if (signal.aborted) return { notes: { ...notes, templateLinks: ledger.templateLinks() }, isComplete: false };
  if (frontier.isOverfull())
    report.warn(`Stopped at ${options.maxPages} pages. Crawl a part of the site, or raise maxPages.`);
  if (!isPoll) warnOfShell(ledger, connection, report);

  const failures = [...report.failures].slice(0, MAX_NOTED_FAILURES);
  const retries = failures
    .filter(
      (address) => !sourceFailures.has(address) && !feeds.includes(address) && !entries.has(pageKey(new URL(address))),
    )
    .map((address): [string, number] => [address, (notes.retries[address] ?? POLL_RETRIES + 1) - 1])
    .filter(([, left]) => left > 0);
  return {
    isComplete,
    notes: {
      isLearned: true,
      root: rootNote,
      sources: sources.notes,
      feeds,
      failures: isPoll ? notes.failures : failures,
      retries: Object.fromEntries(retries),
      templateLinks: ledger.templateLinks(),
    },
  };
}

/** Sites have a feed for each tag too: the shortest addresses are the main ones. */
function feedsOf({ entries }: Ledger, { scope }: Connection): string[] {
  const named = new Set([...entries.values()].filter(isLive).flatMap(({ state }) => state.facts.feeds ?? []));
  const ours = [...named].filter((feed) => isTwin(new URL(feed), scope.start) && !/\bcomments\b/.test(feed));
  return ours.sort((a, b) => a.length - b.length).slice(0, MAX_FEEDS);
}

function warnOfShell({ entries }: Ledger, { scope }: Connection, report: Report): void {
  const live = [...entries.values()].filter((entry) => isLive(entry) && !entry.isImported);
  const home = entries.get(scope.key)?.state;
  const shells = live.filter(
    ({ state }) => state.facts.kind === "blank" || (state.hash === home?.hash && state.body === home?.body),
  );
  if (shells.length > live.length / 2 && (shells.length > 1 || home?.facts.kind === "blank")) {
    report.warn(
      `The pages under ${scope.folder} are the same app shell, with no text until scripts run. Render them on the server, publish a feed (RSS, Atom or JSON), or load them with "desirepath import pages".`,
    );
  } else if (![...entries.values()].some(({ status }) => status === "eligible")) {
    report.warn(
      `No page under ${scope.folder} can be recommended. Publish a sitemap or feed, or load pages with "desirepath import pages".`,
    );
  }
}

import { type Connection, emptyRootError } from "./connect.js";
import { type Entry, faceOf, isLive } from "./entry.js";
import type { Frontier } from "./frontier.js";
import type { Ledger } from "./ledger.js";
import type { Notes } from "./notes.js";
import type { Report } from "./report.js";
import { isTwin, looksLikePage, type Scope } from "./scope.js";
import type { SourceReader } from "./sources.js";
import { createTally } from "./survey/tally.js";

export interface FullCrawl {
  connection: Connection;
  notes: Notes;
  sources: SourceReader;
  ledger: Ledger;
  frontier: Frontier;
  /** Visits all that is queued. With `isUnlisted`, the pages that it finds are hidden. */
  drain(isUnlisted?: boolean): Promise<void>;
  report: Report;
  seeds: URL[];
}

const MAX_FEEDS = 5;
const IMPORT_ADVICE = 'or load the pages with "desirepath import pages"';

/** Visits all that the root, its sitemaps and its feeds lead to, and then the known pages that they did not. */
export async function crawlFully(crawl: FullCrawl): Promise<{ feeds: string[]; isComplete: boolean }> {
  const { connection, notes, sources, ledger, frontier, drain, report } = crawl;
  const { scope, root } = connection;
  if ((!root || root.status >= 400) && sources.mentions.size === 0) throw emptyRootError(connection);
  const starts = [looksLikePage(scope.start) ? scope.start : scope.folder, ...crawl.seeds];
  for (const { href } of starts) frontier.add(href);
  for (const { url } of sources.mentions.values()) frontier.add(url);
  await drain();
  await ledger.save();

  const feeds = feedsOf(ledger, scope);
  await sources.readFeeds(feeds);
  for (const [key, { url, story }] of sources.mentions) {
    if (story && ledger.entries.get(key)?.state.facts.kind === "blank") frontier.revisit(url);
    else frontier.add(url);
  }
  await drain();
  await ledger.save();
  if (report.signal.aborted) return { feeds, isComplete: false };

  const entries = [...ledger.entries.values()];
  const reached = entries.filter(({ key }) => frontier.has(key));
  const left = entries.filter((entry) => !frontier.has(entry.key) && isLive(entry) && !entry.isImported);
  if (reached.length === 0 && sources.mentions.size === 0) throw emptyRootError(connection);
  if (reached.length <= 1 && left.length > 2 && sources.reread.size === 0) {
    report.warn(`${scope.start} leads to no other page, like a maintenance notice, so the known pages were kept.`);
    return { feeds: notes.feeds, isComplete: false };
  }
  warnIfUseless(reached, scope, report);

  // A fault that was there last time too conceals nothing that was known.
  const isExcused = (address: string) => notes.failures.includes(address) && !(address in notes.sources);
  const isComplete = !frontier.isOverfull() && [...report.failures].every(isExcused);
  // Pages that nothing leads to are still asked for, since they may have moved or gone.
  for (const { url } of left) frontier.add(url);
  await drain(isComplete);
  return { feeds, isComplete };
}

/** Sites have a feed for each tag too: the shortest addresses are the main ones. */
function feedsOf({ entries }: Ledger, scope: Scope): string[] {
  const named = new Set([...entries.values()].filter(isLive).flatMap(({ state }) => state.facts.feeds ?? []));
  const ours = [...named].filter((feed) => isTwin(new URL(feed), scope.start) && !/\bcomments\b/.test(feed));
  return ours.sort((a, b) => a.length - b.length).slice(0, MAX_FEEDS);
}

function warnIfUseless(reached: Entry[], { folder }: Scope, report: Report): void {
  const live = reached.filter((entry) => isLive(entry) && !entry.isImported);
  const faces = createTally();
  for (const entry of live) faces.add(faceOf(entry));
  const shells = live.filter(
    (entry) => entry.state.facts.kind === "blank" || faces.count(faceOf(entry)) > Math.max(1, live.length / 2),
  );
  if (shells.length > live.length / 2) {
    const cause = `The pages under ${folder} are the same app shell, with no text of their own until scripts run.`;
    report.warn(`${cause} Render them on the server, publish a feed (RSS, Atom or JSON), ${IMPORT_ADVICE}.`);
  } else if (
    reached.filter(({ status }) => status === "hidden").length > reached.length / 2 &&
    !live.some(({ status }) => status === "eligible")
  ) {
    report.warn(`The pages under ${folder} say noindex, or need a login. Make them public, ${IMPORT_ADVICE}.`);
  } else if (!reached.some(({ status }) => status === "eligible")) {
    report.warn(`No page under ${folder} can be recommended. Publish a sitemap or a feed, ${IMPORT_ADVICE}.`);
  }
}

import { messageOf } from "../../core/errors.js";
import { pageKey } from "../../core/url.js";
import { judgeKind } from "../html/kind.js";
import type { Connection } from "./connect.js";
import type { CrawlStore } from "./crawl-store.js";
import { gistOf } from "./describe.js";
import { type Entry, type PageState, unpackLinks } from "./entry.js";
import { fetchPage, type Outcome } from "./fetch-page.js";
import type { Ledger } from "./ledger.js";
import type { Report } from "./report.js";
import type { Mention } from "./sources.js";
import { createTrapGuard } from "./traps.js";

export interface VisitorOptions {
  connection: Connection;
  ledger: Ledger;
  store: CrawlStore;
  report: Report;
  mentions: Map<string, Mention>;
  isPage(url: URL): boolean;
  /** Whether the crawl knows that no sitemap lists a page any more, if none mentions it. */
  knowsSitemapOf(entry: Entry): boolean;
  onMissing(key: string): void;
}

/** Visits a page, records what it found, and returns the addresses to go on to. */
export type Visitor = (url: URL, isUnlisted: boolean | undefined) => Promise<string[]>;

const FAILURES_BEFORE_CHECK = 10;

export function createVisitor(options: VisitorOptions): Visitor {
  const { connection, ledger, store, report, mentions, isPage } = options;
  const { root, client, scope } = connection;
  const worthFollowing = createTrapGuard((example) =>
    report.warn(
      `Stopped following addresses like ${example}, which seem endless. If they are real pages, list them in a sitemap.`,
    ),
  );
  let failuresInARow = 0;

  /** Tells one page's trouble from the host's being down, or turning the crawler away. */
  async function checkHost(): Promise<void> {
    if (root?.status !== 200 && root?.status !== 304) return;
    const reply = await client.get(scope.start, { wants: () => false }).catch(() => undefined);
    if (reply?.status === 200) return;
    report.stop(
      `${scope.start} stopped answering${reply ? ` (${reply.status})` : ""}, so the crawl ended early. Try again later.`,
    );
    throw new Error("the site stopped answering");
  }

  async function fetchOutcome(url: URL, entry: Entry | undefined, mention: Mention | undefined): Promise<Outcome> {
    const { etag, modified, hash, facts } = entry?.state ?? {};
    // Hidden by a header, or waiting for its feed entry, a page can change while its HTML does not.
    const mayRevive = facts?.kind === "hidden" || (facts?.kind === "blank" && mention?.story);
    const known = mayRevive ? { hash: mention?.story ? undefined : hash } : { etag, modified, hash };
    const isRoot = root && !root.location && pageKey(root.url) === pageKey(url);
    const reply = isRoot && (root.status !== 304 || (known.hash && !mayRevive)) ? root : undefined;
    const outcome = await fetchPage(connection, { url, known, story: mention?.story, reply, isPage });
    if (outcome.is === "refused" && entry?.status === "eligible") await checkHost();
    return outcome;
  }

  return async (url, isUnlisted) => {
    const key = pageKey(url);
    const entry = ledger.entries.get(key);
    const mention = mentions.get(key);
    const storedLinks = async () => (entry ? unpackLinks(await store.outlinks(entry.url)) : []);
    let outcome: Outcome;
    try {
      // The stored spelling is the one that answered last time.
      outcome = await fetchOutcome((entry && scope.locate(entry.url)) ?? url, entry, mention);
      if (entry && outcome.is === "gone" && entry.url !== url.href) outcome = await fetchOutcome(url, entry, mention);
      failuresInARow = 0;
    } catch (error) {
      report.fail(url.href, messageOf(error));
      if (++failuresInARow % FAILURES_BEFORE_CHECK === 0) await checkHost().catch(() => undefined);
      if (entry && isUnlisted && !report.signal.aborted) await ledger.record(entry.url, { ...entry.state, isUnlisted });
      return isUnlisted ? [] : storedLinks();
    }

    const keepsMention =
      entry && !options.knowsSitemapOf(entry) && !mention?.sitemap && (entry.state.sitemap || !mention);
    const { sitemap, stamp } = (keepsMention ? entry.state : mention) ?? {};
    const listing = { sitemap, stamp, isUnlisted: isUnlisted || undefined };
    function follow(links: string[], { facts, hash }: PageState, gist?: number): string[] {
      if (isUnlisted) return [];
      return mention ? links : worthFollowing(url.href, links, { isListing: facts.kind === "listing", gist, hash });
    }

    if (outcome.is === "read") {
      const { reading } = outcome;
      const state = { ...outcome.validators, ...listing, facts: { kind: judgeKind(reading.signs, reading) } };
      report.summary.parsed++;
      await ledger.record(outcome.url, state, reading);
      return follow(reading.outlinks, state, gistOf(reading));
    }
    if (outcome.is === "unchanged" && entry) {
      const state = { ...entry.state, ...outcome.validators, ...listing };
      await ledger.record(outcome.url, state);
      return follow(await storedLinks(), state, state.facts.gist);
    }
    if (outcome.is === "moved" && outcome.isPermanent) {
      await ledger.record(url.href, { ...listing, facts: { kind: "moved", target: outcome.target } });
    } else if (entry) {
      await ledger.record(entry.url, { ...listing, facts: { kind: outcome.is === "gone" ? "gone" : "hidden" } });
    }
    if (outcome.is === "gone") options.onMissing(key);
    return outcome.is === "moved" ? [outcome.target] : [];
  };
}

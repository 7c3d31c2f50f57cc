import { messageOf } from "../../core/errors.js";
import { hashText } from "../../core/hash.js";
import { LIMITS } from "../../core/limits.js";
import { pageKey, parseWebUrl } from "../../core/url.js";
import { inflate, type Reply } from "../fetch/fetcher.js";
import { decode } from "../html/document.js";
import { conditionsOf, validatorsOf } from "./client.js";
import type { Connection } from "./connect.js";
import type { Notes, SourceNote } from "./notes.js";
import { parseSource, type Source, type SourceItem } from "./parse-source.js";
import { isTwin } from "./scope.js";

/** A page's entry in a sitemap or feed. */
export interface Mention {
  url: string;
  /** A hash of the address of the sitemap that lists it. A feed has none, since pages drop out of feeds by age. */
  sitemap?: number;
  /** A hash of the date that it is listed with. */
  stamp?: number;
  /** What a feed says of it. */
  story?: Pick<SourceItem, "title" | "content" | "updated">;
}

export interface SourceReader {
  /** By page key. */
  mentions: Map<string, Mention>;
  /** The sitemaps that were read whole and afresh, as in `Mention.sitemap`. */
  reread: Set<number>;
  notes: Record<string, SourceNote>;
  readSitemaps(): Promise<void>;
  readFeeds(addresses: string[]): Promise<void>;
}

export interface SourceOptions {
  /** Skips what has not changed since the notes were taken. */
  isPoll: boolean;
  onFailure(address: string, reason: string): void;
  onWarning(message: string): void;
}

const USUAL_SITEMAPS = ["sitemap.xml", "sitemap_index.xml", "wp-sitemap.xml", "sitemap-index.xml"];
const USUAL_FEEDS = ["feed.xml", "rss.xml", "atom.xml", "index.xml", "feed/"];
const MAX_SOURCES = 5000;

export function createSourceReader(connection: Connection, known: Notes, options: SourceOptions): SourceReader {
  const { scope, client, allows } = connection;
  const mentions = new Map<string, Mention>();
  const reread = new Set<number>();
  const notes: Record<string, SourceNote> = {};
  const tried = new Set<string>();

  /** @param isGuess Whether nothing says that the file exists, so that its absence is no failure. */
  async function read(address: string, isGuess = false): Promise<void> {
    const named = parseWebUrl(address, scope.start);
    if (!named || !isTwin(named, scope.start))
      return options.onWarning(`Skipped ${address}, which is not on the site.`);
    const url = new URL(scope.start.origin + named.pathname + named.search);
    if (tried.has(url.href) || !allows(url)) return;
    if (tried.size === MAX_SOURCES) return options.onFailure(url.href, `the site has over ${MAX_SOURCES} sitemaps`);
    tried.add(url.href);
    const before: SourceNote | undefined = known.sources[url.href];
    let isAbsent = false;
    try {
      const headers = options.isPoll ? conditionsOf(before) : {};
      const reply = await client.get(url, { headers, maxBytes: LIMITS.sitemapBytes, follows: allows });
      isAbsent = reply.status < 500 && reply.status !== 429;
      const validators = validatorsOf(reply);
      if (options.isPoll && before && (reply.status === 304 || validators.hash === before.hash))
        notes[url.href] = before;
      else {
        const source = await openSource(reply);
        isAbsent = false;
        collect(url, source);
        notes[url.href] = { ...(source.isWhole && validators), children: source.sitemaps };
        if (source.isWhole) reread.add(hashText(url.href));
        else options.onFailure(url.href, "it breaks off before its end");
      }
    } catch (error) {
      if (before && (!isAbsent || !isGuess)) notes[url.href] = before;
      if (before || !isGuess || !isAbsent) options.onFailure(url.href, messageOf(error));
    }
    for (const child of notes[url.href]?.children ?? []) await read(child);
  }

  function collect(from: URL, { items, isFeed }: Source): void {
    const sitemap = isFeed ? undefined : hashText(from.href);
    for (const { address, ...story } of items) {
      const url = scope.locate(parseWebUrl(address, from) ?? "");
      if (!url) continue;
      const key = pageKey(url);
      const stamp = story.updated === undefined ? undefined : hashText(story.updated);
      const mention = mentions.get(key) ?? { url: url.href, sitemap, stamp };
      // The copy frees the file, of which each piece of text is a slice.
      if (isFeed) mention.story = structuredClone(story);
      mentions.set(key, mention);
    }
    const [first] = items.map(({ address }) => parseWebUrl(address, from));
    if (first && !items.some(({ address }) => isTwin(parseWebUrl(address, from) ?? first, from))) {
      options.onWarning(`${from} lists pages on ${first.origin}, not on ${from.origin}. Check the site's base URL.`);
    }
  }

  async function guess(names: string[], folder: URL): Promise<void> {
    for (const name of names) {
      const { href } = new URL(name, folder);
      if (!options.isPoll || href in known.sources || name === USUAL_SITEMAPS[0]) await read(href, true);
      if (href in notes) return;
    }
  }

  return {
    mentions,
    reread,
    notes,
    async readSitemaps() {
      if (/\.(xml|gz|rss|atom|json)$/.test(scope.start.pathname)) await read(scope.start.href);
      for (const address of connection.sitemaps) await read(address);
      if (Object.keys(notes).length === 0) await guess(USUAL_SITEMAPS, new URL("/", scope.folder));
      if (scope.folder.pathname !== "/") await guess(USUAL_SITEMAPS.slice(0, 1), scope.folder);
    },
    async readFeeds(addresses) {
      for (const address of addresses) await read(address);
      const isUnlisted = Object.keys(notes).length === 0;
      const wasGuessed = USUAL_FEEDS.some((name) => new URL(name, scope.folder).href in known.sources);
      if (addresses.length === 0 && (isUnlisted || wasGuessed)) await guess(USUAL_FEEDS, scope.folder);
    },
  };
}

async function openSource({ url, status, headers, body }: Reply): Promise<Source> {
  if (status !== 200) throw new Error(`it answered ${status}`);
  const isPacked = body[0] === 0x1f && body[1] === 0x8b;
  const source = parseSource(
    decode(isPacked ? await inflate(url, body, LIMITS.sitemapBytes) : body, headers["content-type"]),
  );
  if (!source) throw new Error("it is not a sitemap or feed");
  return source;
}

import { Parser } from "htmlparser2";
import { stringsIn, thingsIn } from "../html/json-ld.js";

/** A sitemap, an index of sitemaps, or a feed. */
export interface Source {
  isFeed: boolean;
  items: SourceItem[];
  sitemaps: string[];
  /** False if the file breaks off, so that it may list more than was read. */
  isWhole: boolean;
}

export interface SourceItem {
  address: string;
  updated?: string;
  title?: string;
  /** HTML. */
  content?: string;
}

const ROOTS = /^(urlset|sitemapindex|rss|feed|rdf)$/;
const ITEMS = /^(url|sitemap|item|entry)$/;

/** Reads as much as it can, since real files have bare ampersands and stray bytes. Anything else is `undefined`. */
export function parseSource(text: string): Source | undefined {
  const body = text.trim();
  if (body.startsWith("{")) return parseJsonFeed(body);
  if (!/^https?:\/\//.test(body)) return parseXml(body);
  return { isFeed: false, items: body.split(/\s+/).map((address) => ({ address })), sitemaps: [], isWhole: true };
}

function parseJsonFeed(text: string): Source | undefined {
  const { items } = JSON.parse(text);
  if (!Array.isArray(items)) return undefined;
  const first = (...values: unknown[]): string | undefined => stringsIn(values)[0];
  const entries = thingsIn(items).map((item) => ({
    address: first(item.url, item.id) ?? "",
    updated: first(item.date_modified, item.date_published),
    title: first(item.title),
    content: first(item.content_html, item.content_text, item.summary),
  }));
  return { isFeed: true, items: entries, sitemaps: [], isWhole: true };
}

/** As a stream of events: a tree of a 50 MiB sitemap would take gigabytes. */
function parseXml(text: string): Source | undefined {
  let source: Source | undefined;
  let depth = 0;
  let item: { depth: number; fields: Map<string, string> } | undefined;
  let value = "";
  const isEmptyRoot = /^(<[?!][^>]*>\s*)*<[^>]*\/>$/.test(text);
  const localName = (tag: string) => tag.slice(tag.indexOf(":") + 1).toLowerCase();
  const keep = (name: string, field: string) => field && !item?.fields.has(name) && item?.fields.set(name, field);

  new Parser(
    {
      onopentag(tag, { href, rel = "alternate" }) {
        const name = localName(tag);
        if (++depth === 1 && ROOTS.test(name)) {
          source = { isFeed: !/^(urlset|sitemapindex)$/.test(name), items: [], sitemaps: [], isWhole: false };
        } else if (!item) {
          if (ITEMS.test(name)) item = { depth, fields: new Map() };
        } else if (depth === item.depth + 1) {
          value = "";
          if (name === "link" && rel === "alternate") keep(name, href);
        }
      },
      ontext(piece) {
        if (item) value += piece;
      },
      onclosetag(tag, isImplied) {
        const name = localName(tag);
        if (item && depth === item.depth + 1 && !isImplied) keep(name, value.trim());
        if (source && item && depth === item.depth) addItem(source, name, item.fields);
        if (depth === item?.depth) item = undefined;
        if (--depth === 0 && source && ROOTS.test(name)) source.isWhole = !isImplied || isEmptyRoot;
      },
    },
    { xmlMode: true },
  ).end(text);
  return source;
}

function addItem(source: Source, kind: string, fields: Map<string, string>): void {
  const first = (...names: string[]) => names.map((name) => fields.get(name)).find(Boolean);
  const address = first("loc", "origlink", "link", "guid");
  if (!address) return;
  if (kind === "sitemap") source.sitemaps.push(address);
  else {
    const content = first("encoded", "content", "description", "summary");
    source.items.push({
      address,
      updated: first("lastmod", "updated", "pubdate", "date"),
      title: first("title"),
      content,
    });
  }
}

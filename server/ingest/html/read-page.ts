import { isTag } from "domhandler";
import { LIMITS } from "../../core/limits.js";
import { cleanUrl } from "../../core/url.js";
import { type Block, readFlow } from "./blocks.js";
import { type Filing, readFiling } from "./categories.js";
import { type HtmlDocument, hasRel, isWithin, parseHtml, textOf } from "./document.js";
import { imageCandidates, picturesIn } from "./images.js";
import { findThing, namesIn, readThings, stringsIn, type Thing } from "./json-ld.js";
import { findArticle, readSigns, type Signs, type Substance } from "./kind.js";
import { declaredLanguage } from "./language.js";
import { findMainContent, type MainContent } from "./main-content.js";

/** All that one page says of itself. What is the site's rather than the page's is sorted out later. */
export interface Reading extends Filing, Substance {
  /** The OpenGraph title, the `title` and the heading, without repeats. */
  titles: string[];
  siteName?: string;
  description: string;
  images: string[];
  language?: string;
  published?: number;
  facets: Record<string, string>;
  signs: Signs;
  canonical?: string;
  /** Where a `meta` refresh leads at once. */
  redirect?: string;
  feeds: string[];
  /** Every link that a crawler may follow, menus included. */
  outlinks: string[];
}

export interface ReadingContext {
  url: URL;
  headers: Record<string, string | undefined>;
  /** Whether an address could be a page of the site. */
  isPage(url: URL): boolean;
  isHome(url: URL): boolean;
}

const MAX_TITLE_LENGTH = 300;
const FACET_PREFIX = "desirepath:facet:";
const DATE_METAS = ["article:published_time", "datepublished", "date", "dc.date", "dcterms.created", "citation_date"];

export function readPage(html: string, { url, headers, isPage, isHome }: ReadingContext): Reading {
  const document = parseHtml(html, url);
  const meta = (name: string) => document.metas.get(name)?.[0];
  const [titleElement] = document.named("title");
  const title = titleElement ? textOf(titleElement) : "";
  const things = readThings(document);
  const article = findArticle(things);
  const main = findMainContent(document, title);
  const { blocks, images, hasPasswordField } = readFlow(document, main, isPage);
  const language = declaredLanguage(document, main.root, headers["content-language"]);
  const pictures = picturesIn(document, images);
  const robots = robotsRules(headers["x-robots-tag"], document);
  const signs = readSigns(document, things, title);
  const isWalled = document.named("form").some(({ attribs }) => attribs.class?.includes("post-password-form"));
  const titles = [meta("og:title"), title, main.heading && textOf(main.heading)];
  const linked = (test: (link: (typeof document.elements)[number]) => unknown) =>
    addressesOf(document, document.named("link").filter(test));
  const refresh = document.resolve(/^[01]\s*[;,]\s*url\s*=\s*['"]?([^'"]+)/i.exec(meta("refresh") ?? "")?.[1]);
  return {
    titles: [...new Set(titles.flatMap((text) => (text ? clip(text, MAX_TITLE_LENGTH) : [])))],
    siteName: meta("og:site_name") ?? namesIn(findThing(things, /WebSite$/)?.name)[0],
    description: clip(meta("og:description") ?? meta("description") ?? "", LIMITS.pageTextLength),
    blocks,
    pictures: pictures.length,
    hasPasswordField,
    isHome: isHome(url),
    images: imageCandidates(document, article, pictures),
    language,
    published: readDate(document, article, main),
    facets: readFacets(document),
    ...readFiling(document, { things, article, main, title: titles.join("\n"), language, isHome }),
    signs: robots.has("noindex") || isWalled ? { ...signs, kind: "hidden" } : signs,
    canonical: linked((link) => hasRel(link, "canonical"))[0],
    redirect: refresh && refresh !== url ? cleanUrl(refresh) : undefined,
    feeds: linked((link) => hasRel(link, "alternate") && /(rss|atom)\+xml|feed\+json/.test(link.attribs.type)),
    outlinks: robots.has("nofollow") ? [] : readOutlinks(document, isPage),
  };
}

export function textOfBlocks(blocks: Block[]): string {
  return clip(blocks.flatMap(({ text }) => text || []).join("\n"), LIMITS.pageTextLength);
}

/** The `noindex` and `nofollow` rules that are addressed to every robot, or to this one. */
export function robotsRules(header: string | undefined, document?: HtmlDocument): Set<string> {
  const forUs = (header ?? "")
    .split("\n")
    .filter((line) => !/^\s*(?!desirepath|max-|unavailable_)[\w-]+\s*:/i.test(line));
  const metas = ["robots", "desirepath", "desirepathbot"].flatMap((name) => document?.metas.get(name) ?? []);
  const rules = [...forUs, ...metas]
    .join(",")
    .toLowerCase()
    .replace(/max-[\w-]+\s*:\s*[\w-]+/g, "")
    .split(/[\s,;:]+/);
  return new Set(rules.includes("none") ? ["noindex", "nofollow"] : rules);
}

function clip(text: string, length: number): string {
  return text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, "") : text;
}

function addressesOf(
  document: HtmlDocument,
  elements: HtmlDocument["elements"],
  keeps?: (url: URL) => boolean,
): string[] {
  const urls = new Set(elements.flatMap(({ attribs }) => document.resolve(attribs.href ?? attribs.src) ?? []));
  return [...new Set([...urls].filter((url) => keeps?.(url) ?? true).map(cleanUrl))];
}

function readOutlinks(document: HtmlDocument, isPage: (url: URL) => boolean): string[] {
  const relatives = document
    .named("link")
    .filter((link) => link.attribs.hreflang || hasRel(link, "canonical") || hasRel(link, "next"));
  const anchors = [...document.named("a"), ...document.named("area"), ...document.named("frame")];
  return addressesOf(document, [...anchors.filter((link) => !hasRel(link, "nofollow")), ...relatives], isPage);
}

function readFacets({ metas }: HtmlDocument): Record<string, string> {
  const stated = [...metas].filter(([name]) => name.startsWith(FACET_PREFIX) && name !== FACET_PREFIX);
  return Object.fromEntries(
    stated.map(([name, [value]]) => [name.slice(FACET_PREFIX.length), clip(value, LIMITS.nameLength)]),
  );
}

function readDate(document: HtmlDocument, article: Thing | undefined, main: MainContent): number | undefined {
  // A `time` in a sentence is a date that the text speaks of, and one in a sidebar is another page's.
  const holder = main.heading?.parent?.parent ?? main.root;
  const stamp = document
    .named("time")
    .slice(0, 10)
    .find((time) => {
      const isInSentence = time.parent && textOf(time.parent).length > 120;
      const isElsewhere = isWithin(time, (node) => isTag(node) && /^(aside|nav|li)$/.test(node.name));
      return !isInSentence && !isElsewhere && isWithin(time, (node) => node === holder || node === main.root);
    });
  const dates = [
    ...DATE_METAS.map((name) => document.metas.get(name)?.[0]),
    ...stringsIn(article?.datePublished),
    stamp?.attribs.datetime,
    /\/((?:19|20)\d\d\/\d\d\/\d\d)\//.exec(document.url.pathname)?.[1],
  ];
  return dates.map(parseDate).find((time) => time !== undefined);
}

/** A time with no zone is taken as UTC, so that the result does not depend on the machine. */
export function parseDate(text: string | undefined): number | undefined {
  if (!text || !/\b(19|2\d)\d\d\b/.test(text)) return undefined;
  const hasZone = /\d:\d\d(\.\d+)?\s*([a-z]{1,4}|[+-]\d\d:?\d\d)\b/i.test(text);
  const time = Date.parse(hasZone ? text : `${text.replace(/(?<=\d)T/, " ")} UTC`);
  return Number.isNaN(time) ? undefined : time;
}

import type { Element } from "domhandler";
import { pageKey } from "../../core/url.js";
import { descendants, type HtmlDocument, hasRel, isWithin, textOf, tidy } from "./document.js";
import { findThing, namesIn, stringsIn, type Thing, thingsIn } from "./json-ld.js";
import { isSameLanguage, isSectionHome, languageSectionOf } from "./language.js";
import type { MainContent } from "./main-content.js";

export interface Filing {
  /** The path of the page's breadcrumbs, without the home page and the page itself. */
  trail?: string;
  /** Its sections and tags, or the paths that the owner states. */
  categories?: string[];
}

interface Crumb {
  name: string;
  url?: URL;
}

interface Context {
  things: Thing[];
  article?: Thing;
  main: MainContent;
  title: string;
  language?: string;
  isHome(url: URL): boolean;
}

const MAX_CATEGORIES = 20;
const MAX_NAME_LENGTH = 100;
const NO_CATEGORY = /^(uncategori[sz]ed|home|homepage|#.*|[^\p{L}\p{N}]*)$/iu;

export function readFiling(document: HtmlDocument, context: Context): Filing {
  const stated = document.metas.get("desirepath:category");
  if (stated) return { categories: stated.slice(0, MAX_CATEGORIES) };

  const { article, main } = context;
  const crumbs = readTrail(document, context);
  const sections = [...(document.metas.get("article:section") ?? []), ...namesIn(article?.articleSection)];
  const tags = [
    ...(document.metas.get("article:tag") ?? []),
    ...namesIn(article?.keywords).flatMap((keywords) => keywords.split(",")),
  ];
  const tagLinks = () =>
    document
      .named("a")
      .filter((link) => hasRel(link, "tag") || hasRel(link, "category") || /\bmd-tag\b/.test(link.attribs.class ?? ""))
      .filter((link) => !isWithin(link, (node) => node !== main.root && isOtherArticle(node as Element, main)))
      .map(textOf);
  const paths = [
    ...sections.map((section) => section.split("/").map(tidy).filter(isName).join("/")),
    ...(tags.length > 0 ? tags : tagLinks()).map(asSegment),
  ];
  const seen = new Set([...crumbs, crumbs.join("/")].map((name) => name.toLowerCase()));
  const categories = paths.filter(
    (path) => isName(path) && !seen.has(path.toLowerCase()) && seen.add(path.toLowerCase()),
  );
  return {
    trail: crumbs.join("/") || undefined,
    categories: categories.length > 0 ? categories.slice(0, MAX_CATEGORIES) : undefined,
  };
}

/** A slash in a name, as in "TCP/IP", becomes a look-alike, so that it makes no hierarchy. */
export function asSegment(name: string): string {
  return tidy(name).replaceAll("/", "∕");
}

function isName(name: string): boolean {
  return name.length <= MAX_NAME_LENGTH && !NO_CATEGORY.test(name);
}

function isOtherArticle(element: Element, { heading }: MainContent): boolean {
  if (element.name === "aside") return true;
  return /^(article|li)$/.test(element.name) && descendants(element).some((inner) => /^h\d$/.test(inner.name))
    ? !heading || !isWithin(heading, (node) => node === element)
    : false;
}

function readTrail(document: HtmlDocument, { things, title, language, isHome }: Context): string[] {
  const self = pageKey(document.url);
  for (const read of [
    () => structuredCrumbs(document, things),
    () => visibleCrumbs(document),
    () => parentLink(document),
  ]) {
    const crumbs = read();
    const last = crumbs.at(-1);
    // By convention, the one crumb without a link at the end is the page itself.
    if (last && !last.url && (title.includes(last.name) || crumbs.some(({ url }) => url))) crumbs.pop();
    const isStart = ({ url }: Crumb, index: number) =>
      url &&
      pageKey(url) !== self &&
      (isHome(url) ||
        (index < 2 &&
          isSectionHome(url.pathname) &&
          isSameLanguage(languageSectionOf(url.pathname)?.language, language)));
    const names = crumbs
      .slice(crumbs.findLastIndex(isStart) + 1)
      .filter(({ url }) => !url || pageKey(url) !== self)
      .map(({ name }) => asSegment(name))
      .filter(isName);
    if (names.length > 0) return names.slice(0, 8);
  }
  return [];
}

function structuredCrumbs(document: HtmlDocument, things: Thing[]): Crumb[] {
  return thingsIn(findThing(things, /BreadcrumbList$/)?.itemListElement)
    .sort((a, b) => Number(stringOrNumber(a.position)) - Number(stringOrNumber(b.position)))
    .map(({ name, item }) => {
      const [thing] = thingsIn(item);
      const [address] = stringsIn(thing ? (thing["@id"] ?? thing.url) : item);
      return { name: namesIn(name ?? thing?.name)[0] ?? "", url: onThisHost(document, address) };
    });
}

function stringOrNumber(value: unknown): string | number {
  return typeof value === "string" || typeof value === "number" ? value : 0;
}

/** Structured data names the live host even on a copy of the site. */
function onThisHost(document: HtmlDocument, address: string | undefined): URL | undefined {
  const url = document.resolve(address);
  return url && (URL.parse(document.url.origin + url.pathname + url.search) ?? undefined);
}

function visibleCrumbs(document: HtmlDocument): Crumb[] {
  const holder = document.elements.find(
    ({ name, attribs }) =>
      /^(nav|ol|ul|div|p)$/.test(name) &&
      /(?<!(has|with|no)-)breadcrumb|\bcrumbs\b|\bmd-path\b/i.test(
        `${attribs.class} ${attribs.id} ${attribs["aria-label"]} ${attribs.itemtype}`,
      ),
  );
  const inside = holder ? descendants(holder) : [];
  const listed = inside.filter(({ name, attribs }) => name === "li" && !/aside/.test(attribs.class ?? ""));
  const items = listed.length > 0 ? listed : inside.filter(({ name }) => name === "a");
  return (holder ? items : sphinxCrumbs(document)).map((item) => {
    const link = item.name === "a" ? item : descendants(item).find(({ name }) => name === "a");
    const name = textOf(link ?? item).replace(/^[»›>/|\s]+|[»›>/|\s]+$/g, "");
    const address = link?.attribs.href;
    return { name, url: address?.startsWith("#") ? undefined : document.resolve(address) };
  });
}

/** Sphinx numbers its crumbs, from 0 for the home page, and repeats them at the foot. */
function sphinxCrumbs(document: HtmlDocument): Element[] {
  const items = document.named("li").filter(({ attribs }) => /\bnav-item-[1-9]\b/.test(attribs.class ?? ""));
  return items.filter(
    ({ parent }) => parent === items[0].parent && /related/.test((parent?.parent as Element)?.attribs?.class),
  );
}

/** DocBook and Texinfo name the chapter that a section belongs to. */
function parentLink(document: HtmlDocument): Crumb[] {
  const link = document.named("link").find((element) => hasRel(element, "up"));
  return link?.attribs.title ? [{ name: link.attribs.title, url: document.resolve(link.attribs.href) }] : [];
}

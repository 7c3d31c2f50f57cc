import type { Element } from "domhandler";
import { pageKey } from "../../core/url.js";
import { descendants, type HtmlDocument, hasRel, textOf } from "./document.js";
import { findThing, namesIn, stringsIn, type Thing, thingsIn } from "./json-ld.js";
import { isSameLanguage, isSectionHome, languageSectionOf } from "./language.js";

export interface TrailContext {
  things: Thing[];
  title: string;
  language?: string;
  isHome(url: URL): boolean;
}

interface Crumb {
  name: string;
  url?: URL;
}

const MAX_DEPTH = 8;

/** The names between the home page and this one, from the first kind of breadcrumbs that has any. */
export function readTrail(document: HtmlDocument, context: TrailContext): string[] {
  for (const read of [structuredCrumbs, visibleCrumbs, parentLink]) {
    const names = namesBetween(read(document, context.things), pageKey(document.url), context);
    if (names.length > 0) return names.slice(0, MAX_DEPTH);
  }
  return [];
}

function namesBetween(crumbs: Crumb[], self: string, { title, language, isHome }: TrailContext): string[] {
  const last = crumbs.at(-1);
  // By convention, the one crumb without a link at the end is the page itself.
  const endsInSelf = last && !last.url && (title.includes(last.name) || crumbs.some(({ url }) => url));
  const above = crumbs.slice(0, endsInSelf ? -1 : undefined).filter(({ url }) => !url || pageKey(url) !== self);
  const isLanguageHome = ({ pathname }: URL) =>
    isSectionHome(pathname) && isSameLanguage(languageSectionOf(pathname)?.language, language);
  const home = above.findLastIndex(({ url }) => url && (isHome(url) || isLanguageHome(url)));
  return above.slice(home + 1).flatMap(({ name }) => name || []);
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

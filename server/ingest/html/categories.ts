import { isTag, type ParentNode } from "domhandler";
import { readTrail, type TrailContext } from "./breadcrumbs.js";
import { descendants, type HtmlDocument, hasRel, isWithin, textOf, tidy } from "./document.js";
import { namesIn, type Thing } from "./json-ld.js";
import type { MainContent } from "./main-content.js";

export interface Filing {
  /** The path of the page's breadcrumbs, without the home page and the page itself. */
  trail?: string;
  /** Its sections and tags, or the paths that the owner states. */
  categories?: string[];
}

interface Context extends TrailContext {
  article?: Thing;
  main: MainContent;
}

const MAX_CATEGORIES = 20;
const MAX_NAME_LENGTH = 100;
const NO_CATEGORY = /^(uncategori[sz]ed|home|homepage|#.*|[^\p{L}\p{N}]*)$/iu;

export function readFiling(document: HtmlDocument, context: Context): Filing {
  const stated = document.metas.get("desirepath:category");
  if (stated) return { categories: stated.slice(0, MAX_CATEGORIES) };

  const { article, main } = context;
  const crumbs = readTrail(document, context).map(asSegment).filter(isName);
  const sections = [...(document.metas.get("article:section") ?? []), ...namesIn(article?.articleSection)];
  const tags = [
    ...(document.metas.get("article:tag") ?? []),
    ...namesIn(article?.keywords).flatMap((keywords) => keywords.split(",")),
  ];
  const tagLinks = () =>
    document
      .named("a")
      .filter((link) => hasRel(link, "tag") || hasRel(link, "category") || /\bmd-tag\b/.test(link.attribs.class ?? ""))
      .filter((link) => !isWithin(link, (node) => node !== main.root && isOtherArticle(node, main)))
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

/** The tags in a sidebar, or on a card with a heading of its own, are another page's. */
function isOtherArticle(node: ParentNode, { heading }: MainContent): boolean {
  if (!isTag(node) || !/^(aside|article|li)$/.test(node.name)) return false;
  if (heading && isWithin(heading, (ancestor) => ancestor === node)) return false;
  return node.name === "aside" || descendants(node).some(({ name }) => /^h\d$/.test(name));
}

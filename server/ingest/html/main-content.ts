import { type Element, isTag, isText, type ParentNode } from "domhandler";
import { type HtmlDocument, isWithin, isWordless, textOf } from "./document.js";
import { createFurnitureJudge } from "./furniture.js";

export interface MainContent {
  root: ParentNode;
  /** The heading that names the page. It may lie outside `root`. */
  heading?: Element;
  /** Menus, footers, comments and the like, to be passed over wherever they lie. */
  furniture: Set<ParentNode>;
}

/** Characters of text, and how many of them are outside links. */
interface Size {
  all: number;
  prose: number;
}
type Sizes = (node: ParentNode) => Size;

const ARTICLE_BODY = /(^|\s)((entry|post|article|gh)[-_]+(content|body)|theme-doc-markdown|mw-parser-output)(\s|$)/;
/** The share of the prose that an element must hold to be taken for the page's text. */
const MOST = 0.7;
/** More than a copyright line, which can be all the prose on a page. */
const MIN_WRAPPED_PROSE = 200;

/** Trusts the page's own marks (`main`, `article`) first, and then where its heading and prose are. */
export function findMainContent(document: HtmlDocument, title: string): MainContent {
  const marked = document.elements.filter(isMain).find(({ attribs }) => !("hidden" in attribs));
  const furniture = findFurniture(document, marked);
  const sizeOf = measure(document, furniture);
  const scope = marked && (sizeOf(marked).all > 0 || marked.children.some(isTag)) ? marked : document.root;
  const isShown = (element: Element) =>
    isWithin(element, (node) => node === scope) && !isWithin(element, (node) => furniture.has(node));
  const heading = findHeading(document, title, isShown);
  const holdsMost = (node: ParentNode) => sizeOf(node).prose >= MOST * sizeOf(scope).prose;

  const articles = document.named("article").filter(isShown);
  const bodies = document.elements.filter(isArticleBody).filter(isShown);
  const titled = heading && articles.findLast((article) => isWithin(heading, (node) => node === article));
  const article = titled && sizeOf(titled).prose > sizeOf(heading).all ? titled : undefined;
  const ownBodies = article ? bodies.filter((body) => isWithin(body, (node) => node === article)) : bodies;
  // On a listing with one entry, the lone article is a teaser, and the heading stands outside it.
  const isSingle = article || articles.length === 0;
  if (isSingle && ownBodies.length === 1 && sizeOf(ownBodies[0]).prose >= sizeOf(article ?? scope).prose / 2) {
    return { root: ownBodies[0], heading, furniture };
  }
  if (article) return { root: article, heading, furniture };
  if (scope === marked || !heading || !isShown(heading)) return { root: scope, heading, furniture };

  let root = heading.parent ?? scope;
  while (root.parent && !(holdsMost(root) && sizeOf(root).all > sizeOf(scope).all / 3)) root = root.parent;
  return { root, heading, furniture };
}

function isMain({ name, attribs }: Element): boolean {
  return name === "main" || attribs.role === "main";
}

function isArticleBody({ attribs }: Element): boolean {
  return attribs.itemprop === "articleBody" || (attribs.class !== undefined && ARTICLE_BODY.test(attribs.class));
}

function findFurniture(document: HtmlDocument, main: Element | undefined): Set<ParentNode> {
  const judge = createFurnitureJudge();
  const wrappers = new Set<ParentNode>([...document.named("html"), ...document.named("body")]);
  for (let node: ParentNode | null | undefined = main; node; node = node.parent) wrappers.add(node);

  const furniture = new Set<ParentNode>();
  const suspects = new Map<Element, "named" | "if-links">();
  for (const element of document.elements) {
    const verdict = isSiteHeader(element) ? "certain" : judge(element);
    if (verdict === "no" || wrappers.has(element)) continue;
    if (verdict === "certain") furniture.add(element);
    else suspects.set(element, verdict);
  }
  const sizeOf = measure(document, furniture);
  const pageProse = sizeOf(main ?? document.root).prose;
  const headings = document.named("h1");
  for (const [element, verdict] of suspects) {
    const { all, prose } = sizeOf(element);
    const isTitled = () => headings.some((heading) => isWithin(heading, (node) => node === element));
    const isWrapper = prose > pageProse / 2 && (prose > Math.max(0.9 * pageProse, MIN_WRAPPED_PROSE) || isTitled());
    const isTeaserTitle = element.name === "header" || /^h\d$/.test(element.name);
    if (verdict === "named" ? !isWrapper : !isWrapper && !isTeaserTitle && prose < MOST * all) furniture.add(element);
  }
  return furniture;
}

function isSiteHeader(element: Element): boolean {
  const isSection = (node: ParentNode) => isTag(node) && (isMain(node) || /^(article|section|li)$/.test(node.name));
  return element.name === "header" && !isWithin(element, isSection);
}

/** Children come after their parents, so one backward pass adds everything up, however deep the markup. */
function measure({ elements, root }: HtmlDocument, skipped: Set<ParentNode>): Sizes {
  const sizes = new Map<ParentNode, Size>();
  const nothing = { all: 0, prose: 0 };
  for (let index = elements.length - 1; index >= -1; index--) {
    const node = index < 0 ? root : elements[index];
    if (skipped.has(node) || (isTag(node) && isWordless(node))) continue;
    const size = { all: 0, prose: 0 };
    for (const child of node.children) {
      const length = isText(child) ? child.data.trim().length : 0;
      const inner = (isTag(child) && sizes.get(child)) || nothing;
      size.all += length + inner.all;
      size.prose += length + inner.prose;
    }
    if (isTag(node) && node.name === "a" && node.attribs.href !== undefined) size.prose = 0;
    if (size.all > 0) sizes.set(node, size);
  }
  return (node) => sizes.get(node) ?? nothing;
}

function findHeading(document: HtmlDocument, title: string, isShown: (element: Element) => boolean) {
  const firsts = document.named("h1").slice(0, 10);
  const shown = [...firsts, ...document.named("h2").slice(0, 10)].filter(isShown);
  const opensTitle = (heading: Element) => title.startsWith(textOf(heading) || "\n");
  return shown.find(opensTitle) ?? shown.find(({ name }) => name === "h1") ?? firsts.find(opensTitle);
}

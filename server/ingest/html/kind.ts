import type { Block } from "./blocks.js";
import { type HtmlDocument, hasRel } from "./document.js";
import { findThing, type Thing } from "./json-ld.js";

/** What a page is, judged by itself. A `blank` one has nothing to read without running its scripts. */
export type PageKind = "article" | "listing" | "blank" | "hidden" | "gone";

/** What a page's markup and address say of it. */
export interface Signs {
  /** Settles the matter. */
  kind?: PageKind;
  saysArticle: boolean;
  hasListingAddress: boolean;
  hasPagedAddress: boolean;
  saysNotFound: boolean;
}

const LISTING_CLASS =
  /(^|\s)(archive|search-results|search-no-results|paged|(tag|author|home)-template|blog-(list|tags-list|tags-post-list|authors-list|authors-posts)-page|docs-tags-(doc-)?list-page)(\s|$)/;
const LISTING_PATH =
  /\/((tags?|categor(y|ies)|topics?|authors?|labels?)(\/[^/]+)?|search|archives?|sitemap|genindex[^/]*|py-modindex|calendar(\/[\d/-]+)?|(19|20)\d\d(\/\d\d?){0,2})(\/page\/\d+)?(\/|\/index\.\w+|\.\w+)?$/i;
const LISTING_QUERY = /[?&](s|q|query|search|tag|cat|category|author|m|sort|order|orderby|filter|year|month|date)=/i;
const PAGED = /(\/page\/?|[?&](page|paged|offset|start)=)\d+/i;
const LATER_PAGE_TITLE = /\S\s*[-–—|(,:]\s*page ([2-9]|\d\d+)\b/i;
const NOT_FOUND_TITLE = /^((error )?404\W*)?((page|file) )?not found\W*($|[-–—|·] )|^(error )?404( error)?\s*($|[|·])/i;

/** Sizes in bytes of UTF-8, which weighs a Chinese or Japanese character about as its meaning does. */
const A_SENTENCE = 100;
const A_PARAGRAPH = 400;

export function readSigns(document: HtmlDocument, things: Thing[], title: string): Signs {
  const { url, metas } = document;
  const [body] = document.named("body");
  const classes = `${document.named("html")[0]?.attribs.class} ${body?.attribs.class}`;
  const stated = metas.get("desirepath:kind")?.[0].toLowerCase();
  const isLaterPage = LATER_PAGE_TITLE.test(title) && document.named("link").some((link) => hasRel(link, "prev"));
  const saysListing =
    findThing(things, /(Collection|SearchResults)Page$/) || LISTING_CLASS.test(classes) || isLaterPage;
  return {
    kind: stated === "article" || stated === "listing" ? stated : saysListing ? "listing" : undefined,
    saysArticle: metas.get("og:type")?.[0] === "article" || findArticle(things) !== undefined,
    hasListingAddress: LISTING_PATH.test(url.pathname) || LISTING_QUERY.test(url.search),
    hasPagedAddress: PAGED.test(url.pathname + url.search),
    saysNotFound: NOT_FOUND_TITLE.test(title),
  };
}

export function findArticle(things: Thing[]): Thing | undefined {
  return findThing(things, /(Article|Posting|Recipe|Product|VisualArtwork|Painting|Photograph)$/);
}

export interface Substance {
  blocks: Block[];
  pictures: number;
  hasPasswordField: boolean;
  isHome: boolean;
}

/** A listing is a page whose text is mostly about other pages. */
export function judgeKind(signs: Signs, { blocks, pictures, hasPasswordField, isHome }: Substance): PageKind {
  const { own, borrowed, entries, teasers } = weigh(blocks);
  if (signs.kind) return signs.kind;
  if (hasPasswordField && own < A_PARAGRAPH && !isHome) return "hidden";
  if (signs.saysNotFound && own < A_PARAGRAPH && !signs.saysArticle) return "gone";
  if (blocks.length === 0 && pictures === 0) return "blank";
  if (isHome) return "listing";

  const isMostlyEntries = borrowed > own;
  if (signs.hasListingAddress) {
    if (isMostlyEntries) return "listing";
    if (!signs.saysArticle && own < (entries > 0 ? A_PARAGRAPH : 2 * A_SENTENCE) && pictures !== 1) return "listing";
  }
  if (!isMostlyEntries) return "article";
  if (signs.saysArticle) return teasers >= 3 && own < A_SENTENCE ? "listing" : "article";
  if (teasers >= 2 || (teasers === 1 && own < A_SENTENCE)) return "listing";
  const isCloseUp = pictures === 1 && entries <= 8;
  if (isCloseUp || (entries < 3 && own > 0 && !signs.hasPagedAddress)) return "article";
  return own < A_PARAGRAPH || own < borrowed / 8 ? "listing" : "article";
}

/** An entry is a line that opens with a link; a teaser is a linked heading with all that follows it. */
function weigh(blocks: Block[]) {
  const targets = new Set<string>();
  const weights = { own: 0, borrowed: 0, teasers: 0 };
  let isInTeaser = false;
  for (const [index, block] of blocks.entries()) {
    const size = Buffer.byteLength(block.text);
    if (block.isHeading) isInTeaser = block.isBare;
    if (block.isHeading && block.isBare) weights.teasers++;
    const isEntry = block.isBare || (block.opensWithLink && size < A_PARAGRAPH);
    if (isEntry) targets.add(block.links[0]);
    const isSummary =
      blocks[index - 1]?.isBare && size < A_PARAGRAPH && (blocks[index + 1]?.isBare || blocks[index - 3]?.isBare);
    if (isEntry || isInTeaser || isSummary) weights.borrowed += size;
    else if (!block.isHeading) weights.own += size;
  }
  return { ...weights, entries: targets.size };
}

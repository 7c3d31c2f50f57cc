import type { Block } from "./blocks.js";
import { type HtmlDocument, hasRel } from "./document.js";
import { findThing, type Thing } from "./json-ld.js";

/**
 * What a page is, judged by itself. A `stub` is a few words and some links: a table of contents on most sites, but
 * on some, all that any page has. A `blank` page has nothing to read without running its scripts.
 */
export type PageKind = "article" | "stub" | "listing" | "blank" | "hidden" | "gone";

/** What a page's markup and address say of it. */
export interface Signs {
  /** Settles the matter. */
  kind?: PageKind;
  saysArticle: boolean;
  hasListingAddress: boolean;
  /** Its address is one that both listings and articles have. */
  mayBeListing: boolean;
  saysNotFound: boolean;
}

const LISTING_CLASS =
  /(^|\s)(archive|list|search-results|search-no-results|paged|(tag|author|home)-template|blog-(list|tags-list|tags-post-list|authors-list|authors-posts)-page|docs-tags-(doc-)?list-page)(\s|$)/;
const LISTING_PATH =
  /\/((tags?|categor(y|ies)|authors?|labels?)(\/[^/]+)?|search|archives?|sitemap|genindex[^/]*|py-modindex|calendar(\/[\d/-]+)?)(\/page\/\d+)?(\/|\/index\.\w+|\.\w+)?$/i;
const LISTING_QUERY = /[?&](s|q|query|search|tag|cat|category|author|sort|order|orderby|filter|year|month|date)=/i;
const MAYBE_LISTING = /(\/page\/?|[?&](page|paged|offset|start)=)\d+|\/(topics?\/[^/]+|(19|20)\d\d\/\d\d)\/?$/i;
const LATER_PAGE_TITLE = /\S\s*[-–—|(,:]\s*page ([2-9]|\d\d+)\b/i;
const NOT_FOUND_TITLE = /^((error )?404\W*)?((page|file) )?not found\W*($|[-–—|·] )|^(error )?404( error)?\s*($|[|·])/i;

const WAITING = /^loading\W*$|\b(enable|requires?|needs?|activate) javascript/i;

/** Sizes in bytes of UTF-8, which weighs a Chinese or Japanese character about as its meaning does. */
const A_TITLE = 40;
const A_SENTENCE = 100;
const A_PARAGRAPH = 400;
const CARD_LINES = 3;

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
    mayBeListing: MAYBE_LISTING.test(url.pathname + url.search),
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

export function isEmpty({ blocks, pictures }: Pick<Substance, "blocks" | "pictures">): boolean {
  return pictures === 0 && blocks.every(({ text }) => text.length < 2 * A_SENTENCE && WAITING.test(text));
}

/** A listing is a page whose text is mostly about other pages. */
export function judgeKind(signs: Signs, { blocks, pictures, hasPasswordField, isHome }: Substance): PageKind {
  const { own, borrowed, entries, teasers } = weigh(blocks);
  if (signs.kind) return signs.kind;
  if (hasPasswordField && own < A_PARAGRAPH && !isHome) return "hidden";
  if (signs.saysNotFound && own < A_PARAGRAPH && !signs.saysArticle) return "gone";

  if (isEmpty({ blocks, pictures }) && (!signs.saysArticle || signs.hasListingAddress || isHome)) return "blank";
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
  if (isCloseUp || (entries < 3 && own > 0 && !signs.mayBeListing)) return "article";
  if (own >= A_PARAGRAPH && own >= borrowed / 8) return "article";
  return own > 0 ? "stub" : "listing";
}

/**
 * Divides the text into the page's own and what it borrows from others. An entry is a line that names another page,
 * and a teaser is a linked heading with all that follows it. Looser patterns count only where they repeat.
 */
function weigh(blocks: Block[]) {
  const sizes = blocks.map(({ text }) => Buffer.byteLength(text) || A_TITLE);
  const isShort = (index: number) => sizes[index] < A_PARAGRAPH;
  const led = blocks.filter((block, index) => block.opensWithLink && !block.isBare && isShort(index));
  const entries = new Set([...blocks.filter(({ isBare }) => isBare), ...(led.length >= 3 ? led : [])]);

  // The few short lines between two bare links are a card's title and summary.
  const bare = blocks.flatMap(({ isBare }, index) => (isBare ? index : []));
  const cards = bare.slice(1).flatMap((end, index) => {
    const start = bare[index] + 1;
    const fits =
      end > start && end - start <= CARD_LINES && sizes.slice(start, end).every((size) => size < A_PARAGRAPH);
    return fits ? [blocks.slice(start, end)] : [];
  });
  const summaries = new Set(cards.length >= 2 ? cards.flat() : []);

  const weights = { own: 0, borrowed: 0, teasers: 0 };
  let isInTeaser = false;
  for (const [index, block] of blocks.entries()) {
    if (block.isHeading) isInTeaser = block.isBare;
    if (block.isHeading && block.isBare) weights.teasers++;
    if (isInTeaser || entries.has(block) || summaries.has(block)) weights.borrowed += sizes[index];
    else if (!block.isHeading) weights.own += sizes[index];
  }
  return { ...weights, entries: new Set([...entries].map(({ links }) => links[0])).size };
}

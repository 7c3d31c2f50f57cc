import { hashText } from "../../core/hash.js";

export interface TrapSigns {
  isListing: boolean;
  /** As in `Facts`. */
  gist?: number;
  /** Of its HTML. */
  hash?: string;
}

const SUSPECT_ADDRESS =
  /calendar|(19|20)\d\d[-/=]\d|[?&](sort|order|filter|year|month|week|day|date|view|s?id=\w{16})|[?&].*&/i;
const STALE_PAGES = { suspect: 20, other: 1000 };
const SAME_HTML_PAGES = 5;

/**
 * Ends the crawl of calendars, sort orders and other endless families of addresses. A family is the addresses that
 * differ only in their numbers and query. A page is stale if it brings its family no new text and no new link.
 * Once a family has had its share of those, stale pages lead no further into it.
 */
export function createTrapGuard(onTrap: (example: string) => void) {
  const seen = new Set<number>();
  const strain = new Map<string, number>();
  const repeats = new Map<string | undefined, number>();
  const isSpent = (family: string) => (strain.get(family) ?? 0) >= 1;
  const isNew = (text: string) => seen.size < seen.add(hashText(text)).size;

  /** The links of a page that are worth following. */
  return (url: string, links: string[], { isListing, gist, hash }: TrapSigns): string[] => {
    // Relative links on a page that every address serves make new addresses without end.
    if (links.some((link) => link.length > url.length)) repeats.set(hash, (repeats.get(hash) ?? 0) + 1);
    if (hash && (repeats.get(hash) ?? 0) > SAME_HTML_PAGES) return [];

    const family = familyOf(url);
    if (!/[#?]/.test(family) || (!isListing && isNew(`${family} ${gist}`))) return links;
    const leadsOut = (link: string) => familyOf(link) !== family && !isSpent(familyOf(link));
    if (links.filter((link) => leadsOut(link) && isNew(`${family} ${link}`)).length > 0) return links;

    const wasSpent = isSpent(family);
    const share = 1 / (isListing || SUSPECT_ADDRESS.test(url) ? STALE_PAGES.suspect : STALE_PAGES.other);
    strain.set(family, (strain.get(family) ?? 0) + share);
    if (!wasSpent && isSpent(family)) onTrap(url);
    return links.filter((link) => !isSpent(familyOf(link)));
  };
}

function familyOf(url: string): string {
  const [path, query] = url.slice(url.indexOf("/", 8)).split("?", 2);
  const folders = path.split("/").map((name) => (/\d/.test(name) ? "#" : name));
  return folders.join("/") + (query === undefined ? "" : "?");
}

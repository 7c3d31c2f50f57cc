import { DesirepathError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { cleanUrl, pageKey, parseWebUrl } from "../../core/url.js";

/** The pages under one root. */
export interface Scope {
  /** Names the root, however it is spelled. */
  key: string;
  start: URL;
  /** Ends in a slash. */
  folder: URL;
  /** The address to fetch, on the origin that answers, if this could be a page under the root. */
  locate(address: string | URL): URL | undefined;
  holds(key: string): boolean;
  isHome(url: URL): boolean;
}

const FILE_NAME = /\/[^/]*\.(x?html?|php|aspx?|jsp|xml|gz|rss|atom|json)$/i;
const ASSET =
  /\.(a?png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?|mp[34]|m4[av]|mov|avi|web[am]|og[gv]|wav|flac|pdf|epub|docx?|xlsx?|pptx?|od[tsp]|zip|t?gz|bz2|xz|7z|rar|tar|dmg|exe|msi|deb|rpm|iso|woff2?|ttf|otf|css|txt|csv|xml|rss|atom|ics)$/i;
const MACHINERY = /\/(wp-admin|wp-json|cdn-cgi|desirepath)\/|\/(wp-login|xmlrpc)\.php|[?&](replytocom|add-to-cart)=/;
const MAX_FOLDER_DEPTH = 20;

export function parseRoot(root: string): URL {
  const url = parseWebUrl(root.trim());
  if (url) return new URL(url.origin + url.pathname + url.search);
  throw new DesirepathError(
    "bad-site",
    `"${root}" is not a web address. Give a full one, such as https://example.org/.`,
  );
}

export function createScope(start: URL): Scope {
  const path = FILE_NAME.test(start.pathname) ? start.pathname.replace(/[^/]*$/, "") : start.pathname;
  const folder = new URL(start.origin + path.replace(/\/?$/, "/"));
  const key = pageKey(folder);
  const stem = key.replace(/\/$/, "");
  const holds = (other: string) => other.startsWith(stem) && /^($|[/?])/.test(other.slice(stem.length));
  return {
    key,
    start,
    folder,
    holds,
    locate(address) {
      const url = parseWebUrl(address.toString());
      if (!url || !isTwin(url, start) || !looksLikePage(url)) return undefined;
      const located = new URL(cleanUrl(new URL(start.origin + url.pathname + url.search)));
      return holds(pageKey(located)) ? located : undefined;
    },
    isHome: (url) => !url.search && ["/", folder.pathname].includes(url.pathname.replace(/\/(index\.\w+)?$|$/, "/")),
  };
}

/** The same host and port, but for `www` and the scheme. */
export function isTwin(a: URL, b: URL): boolean {
  return a.host === b.host || a.host === `www.${b.host}` || b.host === `www.${a.host}`;
}

export function looksLikePage({ href, pathname, search }: URL): boolean {
  const isSane = href.length <= LIMITS.urlLength && pathname.split("/").length <= MAX_FOLDER_DEPTH;
  return isSane && !ASSET.test(pathname) && !MACHINERY.test(pathname + search);
}

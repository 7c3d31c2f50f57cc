import type { Element } from "domhandler";
import { LIMITS } from "../../core/limits.js";
import type { HtmlDocument } from "./document.js";
import { stringsIn, type Thing, thingsIn } from "./json-ld.js";

const MIN_SIDE = 100;
const MAX_CANDIDATES = 3;
const DECORATION = /\b(logo|icons?|favicon|avatar|gravatar|emoji|smiley|badge|spacer|pixel|spinner|placeholder)\b/i;
const DECORATION_FILE = /(^|[-_.])(logo|favicon|avatar|spacer|placeholder)([-_@.]?\d\w*)?\.\w+$|^(logo|icon)[-_.]/i;

/** The addresses of the pictures that a reader would call the page's illustrations. */
export function picturesIn(document: HtmlDocument, images: Element[]): string[] {
  const addresses = images
    .filter(({ attribs }) => !DECORATION.test(attribs.class ?? "") && !isTiny(attribs.width) && !isTiny(attribs.height))
    .map(
      ({ attribs }) => attribs["data-src"] ?? attribs["data-lazy-src"] ?? attribs.src ?? attribs.srcset?.split(" ")[0],
    );
  return usable(document, addresses);
}

/** Best first. More than one, since the first may prove to be the whole site's default. */
export function imageCandidates(document: HtmlDocument, article: Thing | undefined, pictures: string[]): string[] {
  const shared = ["og:image", "og:image:url", "twitter:image"].map((name) => document.metas.get(name)?.[0]);
  const [structured] = stringsIn(thingsIn(article?.image)[0]?.url ?? article?.image);
  return [...new Set([...usable(document, [...shared, structured]), ...pictures])].slice(0, MAX_CANDIDATES);
}

function usable(document: HtmlDocument, addresses: (string | undefined)[]): string[] {
  const urls = addresses.flatMap((address) => document.resolve(address) ?? []);
  const wanted = urls.filter(
    (url) =>
      url !== document.url &&
      !url.username &&
      url.href.length <= LIMITS.urlLength &&
      !/\/(icons?|emoji|callouts|Common_Content)\//.test(url.pathname) &&
      !DECORATION_FILE.test(url.pathname.slice(url.pathname.lastIndexOf("/") + 1)),
  );
  return [...new Set(wanted.map(({ href }) => href))];
}

function isTiny(side: string | undefined): boolean {
  return side !== undefined && /^\d+(px)?$/.test(side) && Number.parseInt(side, 10) < MIN_SIDE;
}

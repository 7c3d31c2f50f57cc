import type { PageId } from "../core/page.js";
import { buildPrefixIndex, type PrefixIndex } from "../core/prefix-index.js";
import { pageKey } from "../core/url.js";

/** An address as an editor would type it. */
export interface Address {
  /** Without a last slash or `index.html`, so the root is empty. */
  path: string;
  /** The query and hash route. */
  query: string;
  /** The path with its ending as the site spells it. */
  spelled: string;
  host: string;
}

export interface PathIndex extends PrefixIndex {
  /** For each page, a number that it shares with those of the same host and the same slashes. */
  shapes: Int32Array;
}

/** Any wildcard passes such a name: it has no line separator, and is more than dots. */
const PLAIN_NAME = /^(?!\.\.?$).+$/;

/** Parts a line's fields, and sorts before any character in them. */
export const FIELD_END = "\0";

export function addressOf(url: URL): Address {
  const key = new URL(pageKey(url));
  return {
    path: key.pathname === "/" ? "" : decodePath(key.pathname),
    query: decodePath(key.search + key.hash),
    spelled: decodePath(url.pathname),
    host: key.host,
  };
}

export function lineOf({ path, query, spelled, host }: Address): string {
  return [path, query, spelled === path ? "" : spelled, host].join(FIELD_END);
}

/** Tries a line's path, its own spelling, and that with its query. It may run on every page, so it splits nothing. */
export function someSpelling(line: string, matches: (text: string) => boolean): boolean {
  const pathEnd = line.indexOf(FIELD_END);
  const path = line.slice(0, pathEnd);
  if (matches(path)) return true;
  const queryEnd = line.indexOf(FIELD_END, pathEnd + 1);
  const spelled = line.slice(queryEnd + 1, line.indexOf(FIELD_END, queryEnd + 1));
  return matches(spelled) || (queryEnd > pathEnd + 1 && matches((spelled || path) + line.slice(pathEnd + 1, queryEnd)));
}

/** Escapes that are not UTF-8 stay, as do those of slashes and control characters. */
export function decodePath(path: string): string {
  const decoded = path.replace(/(%(?![01].|2f)[0-9a-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run.toUpperCase();
    }
  });
  return decoded.normalize("NFC");
}

/** Pages in the order of their paths, so that `/news/**` is a range. */
export function buildPathIndex(size: number, urlOf: (page: PageId) => string): PathIndex {
  const numbers = new Map<string, number>();
  const shapes = new Int32Array(size);
  const lines = Array.from({ length: size }, (_, page) => {
    const url = URL.parse(urlOf(page));
    if (!url) return "";
    const address = addressOf(url);
    const shape = shapeOf(address);
    if (!numbers.has(shape)) numbers.set(shape, numbers.size + 1);
    shapes[page] = numbers.get(shape) as number;
    return lineOf(address);
  });
  return { ...buildPrefixIndex(lines), shapes };
}

/** An address with each name between slashes as one letter. */
function shapeOf({ path, query, spelled, host }: Address): string {
  const blank = (text: string) => text.replace(/[^/]+/g, (name) => (PLAIN_NAME.test(name) ? "x" : name));
  return [blank(path), blank(spelled), query && blank(spelled + query), host].join(FIELD_END);
}

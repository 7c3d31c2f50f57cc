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

export function parseLine(line: string): Address {
  const [path, query, spelled, host] = line.split(FIELD_END);
  return { path, query, spelled: spelled || path, host };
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
export function buildPathIndex(size: number, urlOf: (page: PageId) => string): PrefixIndex {
  const lines = Array.from({ length: size }, (_, page) => {
    const url = URL.parse(urlOf(page));
    return url ? lineOf(addressOf(url)) : "";
  });
  return buildPrefixIndex(lines);
}

import { bisect } from "../core/arrays.js";
import type { PageId } from "../core/page.js";
import { packStrings, type StringTable, stringAt } from "../core/string-table.js";
import { pageKey } from "../core/url.js";

/** Pages in the order of their paths, so that `/news/**` is a range, found without looking at each page. */
export interface PathIndex {
  /** Sorted. */
  lines: StringTable;
  pages: Int32Array;
  /** Each page's place in `lines`. */
  places: Int32Array;
}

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

export function buildPathIndex(size: number, urlOf: (page: PageId) => string): PathIndex {
  const lines = Array.from({ length: size }, (_, page) => {
    const url = URL.parse(urlOf(page));
    return url ? lineOf(addressOf(url)) : "";
  });
  const order = [...lines.keys()].sort((a, b) => (lines[a] < lines[b] ? -1 : Number(lines[a] > lines[b])));
  const places = new Int32Array(size);
  for (const [place, page] of order.entries()) places[page] = place;
  return { lines: packStrings(order.map((page) => lines[page])), pages: Int32Array.from(order), places };
}

/** The first place whose line starts with `prefix`, and the place after the last. */
export function rangeOf(index: PathIndex, prefix: string): [number, number] {
  const firstWhere = (holds: (line: string) => boolean) =>
    bisect(index.pages.length, (place) => holds(stringAt(index.lines, place)));
  return [firstWhere((line) => line >= prefix), firstWhere((line) => line > prefix && !line.startsWith(prefix))];
}

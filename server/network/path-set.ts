import { bisect } from "../core/arrays.js";
import type { PageId } from "../core/page.js";
import { addressOf, lineOf, type PathIndex } from "./path-index.js";
import { globPattern, hasWildcard, literalPattern, type PathPattern } from "./path-pattern.js";
import { type Span, spanOf } from "./path-span.js";

/** The pages that some paths and globs select. */
export interface PathSet {
  has(page: PageId): boolean;
  /** For an address that the catalogue does not know. */
  covers(url: URL): boolean;
  /** In the order of the selectors; a page that several select comes again. */
  pages(): Generator<PageId>;
  /** Sets the mark of each of them to 1, several times as fast as asking about every page. */
  mark(marks: Uint8Array): void;
}

/** @param targets Where each page redirects to, so that a page's former address still selects it. */
export function createPathSet(index: PathIndex, selectors: readonly string[], targets?: Int32Array): PathSet {
  const patterns: PathPattern[] = [];
  const named = new Set<PageId>();
  const spans: Span[] = [];
  const spansOf = (pattern: PathPattern) => pattern.prefixes.map((prefix) => spanOf(index, prefix, pattern));

  function* pagesIn(list: Span[]): Generator<PageId> {
    for (const { from, to, passes } of list) {
      for (let place = from; place < to; place++) if (passes?.(place) ?? true) yield index.numbers[place];
    }
  }

  for (const selector of selectors) {
    const literal = literalPattern(selector);
    const found = [...pagesIn(spansOf(literal))];
    patterns.push(literal);
    for (const page of found) named.add(targets?.[page] ?? page);
    // `/notes[1]` is no glob where that page exists.
    if (!hasWildcard(selector) || (found.length > 0 && !selector.includes("*"))) continue;
    const glob = globPattern(selector);
    patterns.push(glob);
    spans.push(...spansOf(glob));
  }

  // A category can come to hundreds of folders, so those that need no test are searched rather than tried in turn.
  const tested = spans.filter(({ passes }) => passes);
  const folders = spans.filter(({ passes }) => !passes);
  const starts = Int32Array.from(folders, ({ from }) => from).sort();
  const ends = Int32Array.from(folders, ({ to }) => to).sort();
  const passed = (edges: Int32Array, place: number) => bisect(edges.length, (edge) => edges[edge] > place);

  return {
    has(page) {
      if (named.has(page)) return true;
      const place = index.places[page];
      if (starts.length > 0 && passed(starts, place) > passed(ends, place)) return true;
      for (const { from, to, passes } of tested) if (place >= from && place < to && passes?.(place)) return true;
      return false;
    },
    covers(url) {
      const line = lineOf(addressOf(url));
      return patterns.some(
        ({ prefixes, test }) => prefixes.some((prefix) => line.startsWith(prefix)) && (test?.(line) ?? true),
      );
    },
    *pages() {
      yield* named;
      yield* pagesIn(spans);
    },
    mark(marks) {
      for (const page of named) marks[page] = 1;
      for (const span of spans) span.mark(marks);
    },
  };
}

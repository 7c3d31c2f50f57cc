import type { PageId } from "../core/page.js";
import { stringAt } from "../core/string-table.js";
import { addressOf, lineOf, type PathIndex, parseLine, rangeOf } from "./path-index.js";
import { globPattern, hasWildcard, literalPattern, type PathPattern } from "./path-pattern.js";

/** The pages that some paths and globs select. */
export interface PathSet {
  has(page: PageId): boolean;
  /** For an address that the catalogue does not know. */
  covers(url: URL): boolean;
  /** In the order of the selectors; a page that several select comes again. */
  pages(): Generator<PageId>;
}

/** @param targets Where each page redirects to, so that a page's former address still selects it. */
export function createPathSet(index: PathIndex, selectors: readonly string[], targets?: Int32Array): PathSet {
  const patterns: PathPattern[] = [];
  const named = new Set<PageId>();
  const spans: { from: number; to: number; test: PathPattern["test"] }[] = [];
  const spansOf = ({ prefixes, test }: PathPattern) =>
    prefixes.map((prefix) => rangeOf(index, prefix)).map(([from, to]) => ({ from, to, test }));
  const passes = (place: number, test: PathPattern["test"]) => test?.(parseLine(stringAt(index.lines, place))) ?? true;

  function* pagesIn(list: typeof spans): Generator<PageId> {
    for (const { from, to, test } of list) {
      for (let place = from; place < to; place++) if (passes(place, test)) yield index.pages[place];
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

  return {
    has(page) {
      if (named.has(page)) return true;
      const place = index.places[page];
      for (const { from, to, test } of spans) if (place >= from && place < to && passes(place, test)) return true;
      return false;
    },
    covers(url) {
      const address = addressOf(url);
      const line = lineOf(address);
      return patterns.some(
        ({ prefixes, test }) => prefixes.some((prefix) => line.startsWith(prefix)) && (test?.(address) ?? true),
      );
    },
    *pages() {
      yield* named;
      yield* pagesIn(spans);
    },
  };
}

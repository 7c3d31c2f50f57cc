import { bisect } from "../core/arrays.js";
import type { PageId } from "../core/page.js";
import { type PrefixIndex, rangeOf } from "../core/prefix-index.js";
import { eachHolding, stringAt } from "../core/string-table.js";
import { addressOf, lineOf } from "./path-index.js";
import { globPattern, hasWildcard, literalPattern, type PathPattern } from "./path-pattern.js";

/** The pages that some paths and globs select. */
export interface PathSet {
  has(page: PageId): boolean;
  /** For an address that the catalogue does not know. */
  covers(url: URL): boolean;
  /** In the order of the selectors; a page that several select comes again. */
  pages(): Generator<PageId>;
  /** Visits all of them and perhaps others, since it tries no glob on any page. */
  eachPossible(visit: (page: PageId) => void): void;
}

/** @param targets Where each page redirects to, so that a page's former address still selects it. */
export function createPathSet(index: PrefixIndex, selectors: readonly string[], targets?: Int32Array): PathSet {
  const patterns: PathPattern[] = [];
  const named = new Set<PageId>();
  const spans: ({ from: number; to: number } & Omit<PathPattern, "prefixes">)[] = [];
  const spansOf = ({ prefixes, test, clues }: PathPattern) =>
    prefixes.map((prefix) => rangeOf(index, prefix)).map(([from, to]) => ({ from, to, test, clues }));
  const passes = (place: number, test: PathPattern["test"]) => test?.(stringAt(index.lines, place)) ?? true;

  function* pagesIn(list: typeof spans): Generator<PageId> {
    for (const { from, to, test } of list) {
      for (let place = from; place < to; place++) if (passes(place, test)) yield index.numbers[place];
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
  const tested = spans.filter(({ test }) => test);
  const folders = spans.filter(({ test }) => !test);
  const starts = Int32Array.from(folders, ({ from }) => from).sort();
  const ends = Int32Array.from(folders, ({ to }) => to).sort();
  const passed = (edges: Int32Array, place: number) => bisect(edges.length, (edge) => edges[edge] > place);

  return {
    has(page) {
      if (named.has(page)) return true;
      const place = index.places[page];
      if (starts.length > 0 && passed(starts, place) > passed(ends, place)) return true;
      for (const { from, to, test } of tested) if (place >= from && place < to && passes(place, test)) return true;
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
    eachPossible(visit) {
      for (const page of named) visit(page);
      for (const { from, to, clues } of spans) {
        if (!clues) for (let place = from; place < to; place++) visit(index.numbers[place]);
        else for (const clue of clues) eachHolding(index.lines, clue, from, to, (place) => visit(index.numbers[place]));
      }
    },
  };
}

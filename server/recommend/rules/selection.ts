import type { Content, Selector } from "../../core/content.js";
import { once } from "../../core/once.js";
import type { PageId } from "../../core/page.js";
import { rangeOf } from "../../core/prefix-index.js";
import { rowOf } from "../../core/sparse-rows.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";
import { createExpander, lineageOf } from "../../network/expand-selectors.js";
import { createPathSet } from "../../network/path-set.js";

/** The pages that some selectors match. */
export interface Selection {
  has(page: PageId): boolean;
  /** For an address that the catalogue does not know. */
  covers(url: URL): boolean;
  hasCategory(id: string): boolean;
  /** Whatever their status. */
  pages(): Set<PageId>;
  /** Those that may be recommended, newest first. Each is tested when it is reached, since a box needs only a few. */
  newest(): Generator<PageId>;
}

export type Select = (selectors: readonly Selector[]) => Selection;

/** Reads the content file and the pages' own category paths, not the network, which may be a version behind. */
export function createSelect(content: Content, catalogue: Catalogue): Select {
  const expand = createExpander(content);
  const { categoryIds, categoryLabels, newest } = catalogue;
  const placesInNewest = once(() => {
    const places = new Int32Array(catalogue.size).fill(-1);
    for (let place = 0; place < newest.length; place++) places[newest[place]] = place;
    return places;
  });

  return (selectors) => {
    const { paths, categories } = expand(selectors);
    const pathSet = createPathSet(catalogue.paths, paths, catalogue.directory.targets);
    const labels = new Set(
      [...categories].flatMap((id) => [...categoryIds.numbers.subarray(...rangeOf(categoryIds, `${id}/`))]),
    );

    function hasLabel(page: PageId): boolean {
      const { offsets, columns } = categoryLabels.ofPages;
      for (let entry = offsets[page]; entry < offsets[page + 1]; entry++) if (labels.has(columns[entry])) return true;
      return false;
    }

    const has = (page: PageId) => pathSet.has(page) || (labels.size > 0 && hasLabel(page));

    /** By place in `newest`: 1 until the page is known not to match. */
    const possible = once(() => {
      const places = placesInNewest();
      const marks = new Uint8Array(newest.length);
      function mark(page: PageId): void {
        if (places[page] >= 0) marks[places[page]] = 1;
      }
      pathSet.eachPossible(mark);
      for (const label of labels) rowOf(categoryLabels.pages, label).forEach(mark);
      return marks;
    });

    return {
      has,
      covers: pathSet.covers,
      hasCategory: (id) => lineageOf(id).some((ancestor) => categories.has(ancestor)),
      pages() {
        const pages = new Set(pathSet.pages());
        for (const label of labels) for (const page of rowOf(categoryLabels.pages, label)) pages.add(page);
        return pages;
      },
      *newest() {
        const marks = possible();
        for (let place = marks.indexOf(1); place >= 0; place = marks.indexOf(1, place + 1)) {
          if (has(newest[place])) yield newest[place];
          else marks[place] = 0;
        }
      },
    };
  };
}

/** Asks about each page once. */
export function remembering(selection: Selection, pageCount: number): Selection {
  const [UNASKED, NO, YES] = [0, 1, 2];
  const answers = new Uint8Array(pageCount);
  return {
    ...selection,
    has(page) {
      if (answers[page] === UNASKED) answers[page] = selection.has(page) ? YES : NO;
      return answers[page] === YES;
    },
  };
}

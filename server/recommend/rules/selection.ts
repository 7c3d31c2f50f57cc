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
  /** The same for every page at once, as 0 or 1. */
  marks(): Uint8Array;
  /** For an address that the catalogue does not know. */
  covers(url: URL): boolean;
  hasCategory(id: string): boolean;
  /** Whatever their status. */
  pages(): Set<PageId>;
  /** Those that may be recommended, newest first. They are found as they are needed, since a box takes only a few. */
  newest(): Generator<PageId>;
}

export type Select = (selectors: readonly Selector[]) => Selection;

/** Past this many pages, a search is likely to go through the whole site, which is quicker done at once. */
const ASKED_SINGLY = 1000;

/** Reads the content file and the pages' own category paths, not the network, which may be a version behind. */
export function createSelect(content: Content, catalogue: Catalogue): Select {
  const expand = createExpander(content);
  const { categoryIds, categoryLabels, newest } = catalogue;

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

    const marks = once(() => {
      const found = new Uint8Array(catalogue.size);
      for (const label of labels) for (const page of rowOf(categoryLabels.pages, label)) found[page] = 1;
      pathSet.mark(found);
      return found;
    });

    return {
      has,
      marks,
      covers: pathSet.covers,
      hasCategory: (id) => lineageOf(id).some((ancestor) => categories.has(ancestor)),
      pages() {
        const pages = new Set(pathSet.pages());
        for (const label of labels) for (const page of rowOf(categoryLabels.pages, label)) pages.add(page);
        return pages;
      },
      *newest() {
        let place = 0;
        for (; place < Math.min(newest.length, ASKED_SINGLY); place++) if (has(newest[place])) yield newest[place];
        while (place < newest.length) {
          place = nextMarked(newest, place, marks());
          if (place < newest.length) yield newest[place++];
        }
      },
    };
  };
}

function nextMarked(pages: ArrayLike<PageId>, start: number, marks: Uint8Array): number {
  let place = start;
  while (place < pages.length && marks[pages[place]] === 0) place++;
  return place;
}

/** Asks about each page once, and about all of them together if nearly every answer is yes. */
export function remembering(selection: Selection, pageCount: number): Selection {
  const UNASKED = 2;
  let answers: Uint8Array = new Uint8Array(pageCount).fill(UNASKED);
  let lead = 0;
  function ask(page: PageId): void {
    answers[page] = Number(selection.has(page));
    lead = Math.max(0, lead + (answers[page] ? 1 : -10));
    if (lead >= ASKED_SINGLY) answers = selection.marks();
  }
  return {
    ...selection,
    has(page) {
      if (answers[page] === UNASKED) ask(page);
      return answers[page] === 1;
    },
  };
}

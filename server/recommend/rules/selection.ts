import { type Content, categoryId, type Selector } from "../../core/content.js";
import { isPublic, type PageId } from "../../core/page.js";
import { rowOf } from "../../core/sparse-rows.js";
import { stringAt } from "../../core/string-table.js";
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
}

export type Select = (selectors: readonly Selector[]) => Selection;

/** Reads the content file and the pages' own category paths, not the network, which may be a version behind. */
export function createSelect(content: Content, catalogue: Catalogue): Select {
  const expand = createExpander(content);
  const labels = catalogue.categoryLabels;
  const labelCount = labels.names.offsets.length - 1;
  const lineages = new Array<string[] | undefined>(labelCount);

  return (selectors) => {
    const { paths, categories } = expand(selectors);
    const pathSet = createPathSet(catalogue.paths, paths, catalogue.directory.targets);
    const selects = (id: string) => categories.has(id);

    function hasLabel(label: number): boolean {
      lineages[label] ??= lineageOf(categoryId(stringAt(labels.names, label)));
      return lineages[label].some(selects);
    }

    return {
      has: (page) => pathSet.has(page) || (categories.size > 0 && rowOf(labels.ofPages, page).some(hasLabel)),
      covers: pathSet.covers,
      hasCategory: (id) => lineageOf(id).some(selects),
      pages() {
        const pages = new Set(pathSet.pages());
        for (let label = 0; label < labelCount && categories.size > 0; label++) {
          if (hasLabel(label)) for (const page of rowOf(labels.pages, label)) pages.add(page);
        }
        return pages;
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

/** The public pages that a selector matches. */
export function pagesMatching(content: Content, catalogue: Catalogue, selector: Selector): PageId[] {
  return [...createSelect(content, catalogue)([selector]).pages()].filter((page) => isPublic(catalogue.status(page)));
}

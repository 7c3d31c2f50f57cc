import { type Content, categoryId, type Selector } from "../../core/content.js";
import { once } from "../../core/once.js";
import { isPublic } from "../../core/page.js";
import { stringAt } from "../../core/string-table.js";
import { nearestName } from "../../core/suggest.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";
import { createExpander, lineageOf } from "../../network/expand-selectors.js";
import { createPathSet } from "../../network/path-set.js";

/** Comparing a path with more would hold up a running engine. */
const MAX_PAGES_TO_SUGGEST_FROM = 5000;

/** What a content file can be checked against. */
export interface KnownSite {
  /** Of the categories found on pages, ancestors included. */
  categoryIds: ReadonlySet<string>;
  /** Gives a test of whether a selector matches any public page. */
  matcher(content: Content): (selector: Selector) => boolean;
  /** The page's path or the folder's glob that `selector` may be a slip for. */
  nearestPath(selector: Selector): string | undefined;
}

export function knownSite(catalogue: Catalogue): KnownSite {
  const { names } = catalogue.categoryLabels;
  const paths = Array.from({ length: names.offsets.length - 1 }, (_, label) => stringAt(names, label));
  const categoryIds = new Set(paths.flatMap((path) => lineageOf(categoryId(path))));

  function matchesPath(selector: Selector): boolean {
    for (const page of createPathSet(catalogue.paths, [selector], catalogue.directory.targets).pages()) {
      if (isPublic(catalogue.status(page))) return true;
    }
    return false;
  }

  const pathsAndFolders = once(() => {
    const pages = catalogue.size <= MAX_PAGES_TO_SUGGEST_FROM ? Array.from(catalogue.newest) : [];
    const pagePaths = pages.map((page) => new URL(catalogue.url(page)).pathname);
    return new Set(
      pagePaths.flatMap((path) => [
        path,
        ...lineageOf(path)
          .slice(1, -1)
          .map((folder) => `${folder}/**`),
      ]),
    );
  });

  return {
    categoryIds,
    matcher(content) {
      const expand = createExpander(content);
      return (selector) => {
        const expansion = expand([selector]);
        return [...expansion.categories].some((id) => categoryIds.has(id)) || expansion.paths.some(matchesPath);
      };
    },
    nearestPath: (selector) => nearestName(selector, pathsAndFolders(), 2),
  };
}

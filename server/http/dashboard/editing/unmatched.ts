import { LRUCache } from "lru-cache";
import { knownSite } from "../../../config/content/known-site.js";
import { type Content, NO_CONTENT, type Selector } from "../../../core/content.js";
import { oncePer } from "../../../core/once.js";
import { isPublic } from "../../../core/page.js";
import type { Catalogue } from "../../../model/catalogue/catalogue.js";
import { createExpander } from "../../../network/expand-selectors.js";
import { globPattern, hasWildcard } from "../../../network/path-pattern.js";
import { createPathSet } from "../../../network/path-set.js";
import { inSlices } from "../slices.js";

const REMEMBERED_PATTERNS = 1000;

export const knownSiteOf = oncePer(survey);

/** The selectors that match no public page. */
export async function unmatchedAmong(
  catalogue: Catalogue,
  content: Content,
  selectors: Selector[],
): Promise<Selector[]> {
  if (catalogue.size === 0) return [];
  const { categoryIds, matchesPath } = knownSiteOf(catalogue);
  const expand = createExpander(content);

  async function matches(selector: Selector): Promise<boolean> {
    const { categories, paths } = expand([selector]);
    if ([...categories].some((id) => categoryIds.has(id))) return true;
    for (const path of paths) if (await matchesPath(path)) return true;
    return false;
  }

  const unmatched: Selector[] = [];
  for (const selector of new Set(selectors)) if (!(await matches(selector))) unmatched.push(selector);
  return unmatched;
}

function survey(catalogue: Catalogue) {
  const site = knownSite(catalogue);
  const matchesAtOnce = site.matcher(NO_CONTENT);

  /** A pattern that is more than a folder has to be tried on page after page, which must not stall the host. */
  async function scan(pattern: string): Promise<boolean> {
    const pages = createPathSet(catalogue.paths, [pattern], catalogue.directory.targets);
    let isFound = false;
    await inSlices(catalogue.size, (page) => {
      isFound = isPublic(catalogue.status(page)) && pages.has(page);
      return !isFound;
    });
    return isFound;
  }

  const scans = new LRUCache<string, Promise<boolean>>({ max: REMEMBERED_PATTERNS, memoMethod: scan });
  return {
    ...site,
    matchesPath: (path: string) =>
      hasWildcard(path) && globPattern(path).test ? scans.memo(path) : matchesAtOnce(path),
  };
}

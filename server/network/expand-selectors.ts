import { CATEGORY_PREFIX, type CategoryLink, type Content, categoryId, type Selector } from "../core/content.js";
import { append } from "../core/groups.js";

/** What selectors come to once the content file's categories are followed down. */
export interface Expansion {
  /** Paths, globs and URLs. */
  paths: string[];
  /** Each covers the category of that id and those whose ids continue it, such as `science/biology` for `science`. */
  categories: Set<string>;
}

export function linkedId(link: CategoryLink): string {
  return categoryId(typeof link === "string" ? link : link.id);
}

/** `a`, `a/b` and `a/b/c` for `a/b/c`. */
export function lineageOf(id: string): string[] {
  return id ? id.split("/").map((_, depth, names) => names.slice(0, depth + 1).join("/")) : [];
}

/** Works from the content file alone, so that a rule holds before the network is rebuilt. */
export function createExpander(content: Content): (selectors: readonly Selector[]) => Expansion {
  let below: Map<string, Selector[]> | undefined;
  return (selectors) => {
    const expansion: Expansion = { paths: [], categories: new Set() };
    const queue = new Set(selectors);
    for (const selector of queue) {
      if (!selector.startsWith(CATEGORY_PREFIX)) {
        expansion.paths.push(selector);
        continue;
      }
      const id = categoryId(selector.slice(CATEGORY_PREFIX.length));
      expansion.categories.add(id);
      below ??= selectorsBelow(content);
      for (const next of below.get(id) ?? []) queue.add(next);
    }
    return expansion;
  };
}

function selectorsBelow(content: Content): Map<string, Selector[]> {
  const below = new Map<string, Selector[]>();
  for (const entry of content.categories) {
    const id = categoryId(entry.id);
    for (const selector of entry.match ?? []) append(below, id, selector);
    const parents = [id, ...(entry.parents ?? []).map(linkedId)];
    for (const ancestor of parents.flatMap(lineageOf)) append(below, ancestor, CATEGORY_PREFIX + id);
  }
  return below;
}

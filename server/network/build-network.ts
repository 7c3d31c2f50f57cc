import { type CategoryLink, type Content, categoryId } from "../core/content.js";
import { hashText } from "../core/hash.js";
import { createKeyTable, setKey } from "../core/key-table.js";
import type { PageId } from "../core/page.js";
import { packRows, packWeightedRows, rowOf, transpose, type WeightedRows } from "../core/sparse-rows.js";
import { packStrings } from "../core/string-table.js";
import { createExpander, lineageOf, linkedId } from "./expand-selectors.js";
import { buildHubLabels } from "./hub-labels.js";
import { buildLineages } from "./lineages.js";
import type { NetworkData } from "./network.js";
import { buildPathIndex } from "./path-index.js";
import { createPathSet } from "./path-set.js";

/** Argo's h: nodes this far apart count as unconnected. */
export const HORIZON = 10;

export interface NetworkPages {
  size: number;
  url(page: PageId): string;
  categoryPaths(page: PageId): readonly string[];
}

interface Category {
  number: number;
  id: string;
  title: string;
  url?: string;
  /** Category numbers, each with the edge's length. */
  parents: Map<number, number>;
  jumps: Map<number, number>;
}

export function buildNetwork(pages: NetworkPages, content: Content, horizon = HORIZON): NetworkData {
  const byId = new Map<string, Category>();
  const byPath = new Map<string, Category | undefined>();

  function categoryAt(path: string): Category | undefined {
    if (byPath.has(path)) return byPath.get(path);
    let category: Category | undefined;
    for (const name of path.split("/").filter(categoryId)) {
      const parent = category;
      const id = parent ? `${parent.id}/${categoryId(name)}` : categoryId(name);
      const parents = new Map(parent && [[parent.number, 1]]);
      category = byId.get(id) ?? { number: byId.size, id, title: name.trim(), parents, jumps: new Map() };
      byId.set(id, category);
    }
    byPath.set(path, category);
    return category;
  }

  const memberships = Array.from({ length: pages.size }, (_, page) =>
    pages.categoryPaths(page).flatMap((path) => categoryAt(path)?.number ?? []),
  );
  for (const { id } of content.categories) categoryAt(id);
  for (const entry of content.categories) {
    const category = categoryAt(entry.id);
    if (!category) continue;
    category.title = entry.title ?? category.title;
    category.url = entry.url ?? category.url;
    for (const [other, length] of linksFrom(category, entry.parents, byId)) category.parents.set(other.number, length);
    for (const [other, length] of linksFrom(category, entry.jumps, byId)) {
      category.jumps.set(other.number, length);
      other.jumps.set(category.number, length);
    }
  }
  addMatches(pages, content, byId, memberships);

  const categories = [...byId.values()];
  const index = createKeyTable(categories.length);
  for (const { id, number } of categories) setKey(index, hashText(id), number);
  const parents = packEdges(categories.map((category) => category.parents));
  const jumps = packEdges(categories.map((category) => category.jumps));
  const categoriesOfPages = packRows(memberships.map((row) => [...new Set(row)]));
  return {
    horizon,
    ids: packStrings(categories.map(({ id }) => id)),
    titles: packStrings(categories.map(({ title }) => title)),
    urls: packStrings(categories.map(({ url }) => url)),
    topics: Int32Array.from(categories.filter(({ url }) => url).map(({ number }) => number)),
    index,
    parents,
    children: transpose(parents, categories.length),
    jumps,
    memberships: categoriesOfPages,
    members: transpose(categoriesOfPages, categories.length),
    lineages: buildLineages(categoriesOfPages, parents),
    ...buildHubLabels(parents, jumps, horizon),
  };
}

/** A link to a category that does not exist, perhaps because its last page went, is left out. */
function linksFrom(from: Category, links: CategoryLink[] | undefined, byId: Map<string, Category>) {
  return (links ?? []).flatMap((link): [Category, number][] => {
    const other = byId.get(linkedId(link));
    return other && other !== from ? [[other, typeof link === "string" ? 1 : link.length]] : [];
  });
}

function addMatches(pages: NetworkPages, content: Content, byId: Map<string, Category>, memberships: number[][]): void {
  const entries = content.categories.filter(({ match }) => match?.length);
  if (entries.length === 0) return;
  const paths = buildPathIndex(pages.size, (page) => pages.url(page));
  const found = transpose(packRows(memberships), byId.size);
  const expand = createExpander(content);
  for (const { id, match = [] } of entries) {
    const number = byId.get(categoryId(id))?.number;
    if (number === undefined) continue;
    const expansion = expand(match);
    for (const page of createPathSet(paths, expansion.paths).pages()) memberships[page].push(number);
    if (expansion.categories.size === 0) continue;
    for (const other of byId.values()) {
      if (!lineageOf(other.id).some((ancestor) => expansion.categories.has(ancestor))) continue;
      for (const page of rowOf(found, other.number)) memberships[page].push(number);
    }
  }
}

function packEdges(edges: readonly Map<number, number>[]): WeightedRows {
  return packWeightedRows(
    edges.map((lengths) => [...lengths.keys()]),
    (from, to) => edges[from].get(to) ?? 1,
  );
}

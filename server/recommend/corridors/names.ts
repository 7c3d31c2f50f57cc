import { CATEGORY_PREFIX } from "../../core/content.js";
import { hashText } from "../../core/hash.js";
import { ABSENT, getKey } from "../../core/key-table.js";
import { isPublic, type PageId } from "../../core/page.js";
import { rowLength, rowOf } from "../../core/sparse-rows.js";
import { stringAt } from "../../core/string-table.js";
import { FACET_SEPARATOR } from "../../model/catalogue/catalogue.js";
import type { Model } from "../../model/model.js";
import type { CorridorName } from "../../protocol.js";

/** A page with dozens of tags would bury its picture in links. */
const MAX_CORRIDORS = 12;

type Site = Pick<Model, "catalogue" | "network">;

export interface Corridor extends CorridorName {
  /** Whatever their status. */
  pages: Iterable<PageId>;
  category?: number;
}

/** The corridors that lead from a page to others: its facets, then its categories. */
export function corridorsOf({ catalogue, network }: Site, page: PageId): CorridorName[] {
  if (!isPublic(catalogue.status(page))) return [];
  const labels = catalogue.facetLabels;
  const facets = Array.from(rowOf(labels.ofPages, page))
    .filter((label) => rowLength(labels.pages, label) > 1)
    .map((label) => stringAt(labels.names, label).split(FACET_SEPARATOR))
    .map(([name, value]) => ({ id: `${name}:${value}`, title: value }));
  const categories = Array.from(network.categoriesOf(page))
    .filter((category) => rowLength(network.members, category) > 1 || rowLength(network.children, category) > 0)
    .map((category) => ({ id: CATEGORY_PREFIX + network.id(category), title: network.title(category) }));
  return [...facets, ...categories].slice(0, MAX_CORRIDORS);
}

/** A category's corridor holds its descendants' pages too. */
export function findCorridor({ catalogue, network }: Site, id: string): Corridor | undefined {
  if (id === "all") return { id, title: "", pages: catalogue.newest };
  const category = id.startsWith(CATEGORY_PREFIX) ? network.find(id.slice(CATEGORY_PREFIX.length)) : undefined;
  if (category !== undefined) {
    const family = new Set([category]);
    const members = new Uint8Array(catalogue.size);
    for (const member of family) {
      for (const child of rowOf(network.children, member)) family.add(child);
      for (const page of network.pagesOf(member)) members[page] = 1;
    }
    const pages = catalogue.newest.filter((page) => members[page]);
    return { id: CATEGORY_PREFIX + network.id(category), title: network.title(category), pages, category };
  }
  // A facet's name may hold a colon too, as `dc:creator` does.
  for (const { index } of id.matchAll(/:/g)) {
    const title = id.slice(index + 1);
    const label = getKey(catalogue.facetLabels.index, hashText(id.slice(0, index) + FACET_SEPARATOR + title));
    if (label !== ABSENT) return { id, title, pages: rowOf(catalogue.facetLabels.pages, label) };
  }
  return undefined;
}

import { dijkstra } from "graphology-shortest-path";
import { categoryId } from "../core/content.js";
import { hashText } from "../core/hash.js";
import { ABSENT, getKey, type KeyTable } from "../core/key-table.js";
import type { PageId } from "../core/page.js";
import { rowLength, rowOf, type SparseRows, type WeightedRows } from "../core/sparse-rows.js";
import { type StringTable, stringAt } from "../core/string-table.js";
import { type CategoryGraph, categoryGraph } from "./graph.js";
import type { HubLabels } from "./hub-labels.js";
import { nearestPages } from "./nearest.js";
import { createViewpoint, type Viewpoint } from "./viewpoint.js";

export interface NetworkData extends HubLabels {
  horizon: number;
  ids: StringTable;
  titles: StringTable;
  urls: StringTable;
  /** The categories that have a URL. */
  topics: Int32Array;
  index: KeyTable;
  /** Weights are the edges' lengths. A jump is listed at both its ends. */
  parents: WeightedRows;
  children: WeightedRows;
  jumps: WeightedRows;
  /** Each page's own categories, without their ancestors. */
  memberships: SparseRows;
  /** Each category's own pages, ascending, whatever their status. */
  members: SparseRows;
  /** Each page's own categories, then their ancestors. A weight is the number of steps up, 0 for its own. */
  lineages: WeightedRows;
}

/** From the loosest to the closest, in the order of `RELATION_BITS`. */
export const RELATIONS = ["none", "parent", "child", "jump", "sibling"] as const;
export type Relation = (typeof RELATIONS)[number];

/**
 * Pages and categories as one graph. A page lies one step from each of its categories, and no path leads through a
 * page. Calls about one page and many candidates are fast while that page stays the first argument.
 */
export interface Network
  extends Pick<NetworkData, "parents" | "children" | "jumps" | "memberships" | "members" | "lineages" | "topics"> {
  categoryCount: number;
  viewpoint: Viewpoint;
  id(category: number): string;
  title(category: number): string;
  url(category: number): string | undefined;
  find(id: string): number | undefined;
  categoriesOf(page: PageId): Int32Array;
  pagesOf(category: number): Int32Array;
  /** What `page` is to `candidate`; the closest, where several hold. */
  relation(page: PageId, candidate: PageId): Relation;
  /** 2 within a category; infinite from the horizon on. */
  distance(page: PageId, candidate: PageId): number;
  /** The candidate's category that lies nearest to `page`, and of those the smallest. */
  nearestCategory(page: PageId, candidate: PageId): number | undefined;
  /** The categories on a shortest path; empty where the distance is infinite. For editors: its first call is slow. */
  path(page: PageId, candidate: PageId): number[];
  nearest(page: PageId, count: number, allows: (page: PageId) => boolean): PageId[];
}

export function openNetwork(data: NetworkData): Network {
  const { parents, children, jumps, memberships, members, lineages, topics } = data;
  const viewpoint = createViewpoint(data);
  let graph: CategoryGraph | undefined;

  function nearestAmong(page: PageId, categories: Iterable<number>): number | undefined {
    let nearest: number | undefined;
    let least = Number.POSITIVE_INFINITY;
    for (const category of categories) {
      const distance = viewpoint.distanceToCategory(page, category);
      const smaller = nearest !== undefined && rowLength(members, category) < rowLength(members, nearest);
      if (distance < least || (distance === least && smaller)) {
        nearest = category;
        least = distance;
      }
    }
    return nearest;
  }

  return {
    parents,
    children,
    jumps,
    memberships,
    members,
    lineages,
    topics,
    viewpoint,
    categoryCount: parents.offsets.length - 1,
    id: (category) => stringAt(data.ids, category),
    title: (category) => stringAt(data.titles, category),
    url: (category) => stringAt(data.urls, category) || undefined,
    find(id) {
      const category = getKey(data.index, hashText(categoryId(id)));
      return category === ABSENT ? undefined : category;
    },
    categoriesOf: (page) => rowOf(memberships, page),
    pagesOf: (category) => rowOf(members, category),
    relation: (page, candidate) => RELATIONS[32 - Math.clz32(viewpoint.relationsToPage(page, candidate))],
    distance: viewpoint.distanceToPage,
    nearestCategory: (page, candidate) => nearestAmong(page, rowOf(memberships, candidate)),
    path(page, candidate) {
      const last = nearestAmong(page, rowOf(memberships, candidate));
      if (last === undefined || !Number.isFinite(viewpoint.distanceToPage(page, candidate))) return [];
      graph ??= categoryGraph(parents, jumps);
      graph.addNode("page");
      for (const category of rowOf(memberships, page)) graph.addEdge("page", category, { length: 1 });
      const nodes = dijkstra.bidirectional(graph, "page", String(last), "length");
      graph.dropNode("page");
      return nodes.slice(1).map(Number);
    },
    nearest: (page, count, allows) => nearestPages(data, viewpoint, page, count, allows),
  };
}

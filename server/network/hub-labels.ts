import { bisect } from "../core/arrays.js";
import { packWeightedRows, rowOf, type SparseRows, type WeightedRows } from "../core/sparse-rows.js";
import { categoryGraph } from "./graph.js";

export interface HubLabels {
  /** For each category, a few hubs and its distance to each. Any two share a hub on a shortest path between them. */
  hubs: WeightedRows;
  /** For each hub, the categories that list it, nearest first. */
  spokes: WeightedRows;
}

/**
 * All distances below `horizon`, without a table of all pairs: Dijkstra from each category, the best connected first,
 * stopping wherever an earlier hub already gives the distance. In a hierarchy a label is about as long as the depth.
 * Akiba, Iwata and Yoshida, "Fast exact shortest-path distance queries on large networks by pruned landmark labeling".
 */
export function buildHubLabels(parents: WeightedRows, jumps: WeightedRows, horizon: number): HubLabels {
  const graph = categoryGraph(parents, jumps);
  const edges = graph.mapNodes((node) =>
    graph.mapEdges(node, (edge, { length }) => ({ to: Number(graph.opposite(node, edge)), length })),
  );
  const hubs = edges.map((): number[] => []);
  const hubDistances = edges.map((): number[] => []);
  const spokes = edges.map((): number[] => []);
  const spokeDistances = edges.map((): number[] => []);
  const viaHub = new Float64Array(edges.length).fill(Number.POSITIVE_INFINITY);
  const reached = viaHub.slice();

  for (const source of byImportance(edges, parents)) {
    for (const [place, hub] of hubs[source].entries()) viaHub[hub] = hubDistances[source][place];
    // The fringe is a list of the categories at each distance, since lengths take few values.
    const fringe = [{ distance: 0, categories: [source] }];
    const touched = [source];
    reached[source] = 0;
    for (const { distance, categories } of fringe) {
      for (const category of categories) {
        if (reached[category] < distance) continue;
        if (hubs[category].some((hub, place) => viaHub[hub] + hubDistances[category][place] <= distance)) continue;
        hubs[category].push(source);
        hubDistances[category].push(distance);
        spokes[source].push(category);
        spokeDistances[source].push(distance);
        for (const { to, length } of edges[category]) {
          const further = distance + length;
          if (further >= horizon || further >= reached[to]) continue;
          reached[to] = further;
          touched.push(to);
          const place = bisect(fringe.length, (index) => fringe[index].distance >= further);
          if (fringe[place]?.distance === further) fringe[place].categories.push(to);
          else fringe.splice(place, 0, { distance: further, categories: [to] });
        }
      }
    }
    for (const category of touched) reached[category] = Number.POSITIVE_INFINITY;
    for (const hub of hubs[source]) viaHub[hub] = Number.POSITIVE_INFINITY;
  }
  return {
    hubs: packWeightedRows(hubs, (category, _, place) => hubDistances[category][place]),
    spokes: packWeightedRows(spokes, (hub, _, place) => spokeDistances[hub][place]),
  };
}

/** Most paths lead through the categories with the most descendants and edges. */
function byImportance(edges: readonly unknown[][], parents: SparseRows): number[] {
  const importance = edges.map((list) => list.length);
  for (const category of edges.keys()) {
    const ancestors = new Set(rowOf(parents, category));
    for (const ancestor of ancestors) {
      importance[ancestor]++;
      for (const parent of rowOf(parents, ancestor)) ancestors.add(parent);
    }
  }
  return [...edges.keys()].sort((a, b) => importance[b] - importance[a]);
}

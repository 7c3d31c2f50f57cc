import { UndirectedGraph } from "graphology";
import type { WeightedRows } from "../core/sparse-rows.js";

/** A node's key is its category's number. */
export type CategoryGraph = UndirectedGraph<Record<string, never>, { length: number }>;

/** Parent, child and jump edges can each be walked both ways. Of two edges between one pair, the shorter counts. */
export function categoryGraph(parents: WeightedRows, jumps: WeightedRows): CategoryGraph {
  const graph: CategoryGraph = new UndirectedGraph();
  const count = parents.offsets.length - 1;
  for (let category = 0; category < count; category++) graph.addNode(category);
  for (const { offsets, columns, weights } of [parents, jumps]) {
    for (let category = 0; category < count; category++) {
      for (let entry = offsets[category]; entry < offsets[category + 1]; entry++) {
        graph.updateEdge(category, columns[entry], ({ length = Number.POSITIVE_INFINITY }) => ({
          length: Math.min(length, weights[entry]),
        }));
      }
    }
  }
  return graph;
}

import type { WeightedRows } from "../../core/sparse-rows.js";
import { type Cosine, createCosine } from "./cosine.js";

/** Below this cosine, calling two pages similar would claim too much. */
export const LEAST_SIMILARITY = 0.05;

export interface TextData {
  /** Unit TF-IDF vectors, heaviest term first. Columns are below `dimensions`. */
  vectors: WeightedRows;
  dimensions: number;
  /** The most similar eligible pages in a page's language, best first, with their cosines. */
  neighbours: WeightedRows;
}

export interface TextIndex extends TextData {
  /** TF-IDF cosine; 0 for an unknown page. Fast while the first page stays the same from call to call. */
  similarity: Cosine;
}

export function openText(data: TextData): TextIndex {
  return { ...data, similarity: createCosine(data.vectors, data.dimensions) };
}

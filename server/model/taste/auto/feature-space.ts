import type { PageId } from "../../../core/page.js";
import type { WeightedRows } from "../../../core/sparse-rows.js";
import { rowDot } from "../algebra/vectors.js";

/** Features of one kind, with a row for each page. Their weights share one prior variance. */
export interface FeatureGroup {
  name: string;
  width: number;
  rows: WeightedRows;
}

/** Some pages' features, in as few columns as they use. Column 0 is the level: a 1 on every page. */
export interface Design {
  rows: WeightedRows;
  /** For each column, its number in the whole space. */
  features: Int32Array;
  /** For each column, its group's place in `names`. */
  groups: Uint8Array;
}

export interface FeatureSpace {
  /** "level", then the groups' names. */
  names: string[];
  /** @param levelled How many of the first pages have the level. */
  design(pages: ArrayLike<PageId>, levelled?: number): Design;
  /** Each page's features, times the weights of a design's `features`. */
  score(features: Int32Array, weights: Float64Array, pages: ArrayLike<PageId>): Float64Array;
}

export function createFeatureSpace(groups: readonly FeatureGroup[]): FeatureSpace {
  const starts = [1];
  for (const { width } of groups) starts.push(starts[starts.length - 1] + width);
  const size = starts[groups.length];
  // Both are all zero between calls.
  let columnOf: Int32Array | undefined;
  let spread: Float64Array | undefined;

  function design(pages: ArrayLike<PageId>, levelled = pages.length): Design {
    columnOf ??= new Int32Array(size);
    const offsets = new Uint32Array(pages.length + 1);
    offsets.fill(1, 1, levelled + 1);
    for (const { rows } of groups) countEntries(rows, pages, offsets.subarray(1));
    for (let row = 0; row < pages.length; row++) offsets[row + 1] += offsets[row];
    const columns = new Int32Array(offsets[pages.length]);
    const rows = { offsets, columns, weights: new Float32Array(columns.length) };
    const next = offsets.slice();
    for (let row = 0; row < levelled; row++) rows.weights[next[row]++] = 1;
    const features = [0];
    const ends = [];
    for (const [index, group] of groups.entries()) {
      copyEntries(group.rows, starts[index], pages, rows, next, columnOf, features);
      ends.push(features.length);
    }
    for (const feature of features) columnOf[feature] = 0;
    const groupOf = new Uint8Array(features.length);
    for (const [index, end] of ends.entries()) groupOf.fill(index + 1, ends[index - 1] ?? 1, end);
    return { rows, features: Int32Array.from(features), groups: groupOf };
  }

  function score(features: Int32Array, weights: Float64Array, pages: ArrayLike<PageId>): Float64Array {
    spread ??= new Float64Array(size);
    for (let column = 0; column < features.length; column++) spread[features[column]] = weights[column];
    const scores = new Float64Array(pages.length).fill(weights[0]);
    for (const [index, { rows }] of groups.entries()) addScores(rows, spread.subarray(starts[index]), pages, scores);
    for (let column = 0; column < features.length; column++) spread[features[column]] = 0;
    return scores;
  }

  return { names: ["level", ...groups.map(({ name }) => name)], design, score };
}

function countEntries({ offsets }: WeightedRows, pages: ArrayLike<PageId>, counts: Uint32Array): void {
  for (let row = 0; row < pages.length; row++) {
    const page = pages[row];
    if (page >= 0 && page + 1 < offsets.length) counts[row] += offsets[page + 1] - offsets[page];
  }
}

function copyEntries(
  { offsets, columns, weights }: WeightedRows,
  firstFeature: number,
  pages: ArrayLike<PageId>,
  { columns: toColumns, weights: toWeights }: WeightedRows,
  next: Uint32Array,
  columnOf: Int32Array,
  features: number[],
): void {
  for (let row = 0; row < pages.length; row++) {
    const page = pages[row];
    if (page < 0 || page + 1 >= offsets.length) continue;
    let to = next[row];
    for (let at = offsets[page], end = offsets[page + 1]; at < end; at++) {
      const feature = firstFeature + columns[at];
      if (columnOf[feature] === 0) columnOf[feature] = features.push(feature) - 1;
      toColumns[to] = columnOf[feature];
      toWeights[to++] = weights[at];
    }
    next[row] = to;
  }
}

function addScores(rows: WeightedRows, vector: Float64Array, pages: ArrayLike<PageId>, scores: Float64Array): void {
  for (let index = 0; index < pages.length; index++) {
    const page = pages[index];
    if (page >= 0 && page + 1 < rows.offsets.length) scores[index] += rowDot(rows, page, vector);
  }
}

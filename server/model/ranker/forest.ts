/**
 * Complete binary trees of one depth, each in heap order from 1: node n has the children 2n and 2n + 1. A row goes to
 * the second where its level of the node's feature is above the node's threshold.
 */
export interface Forest {
  size: number;
  features: Uint16Array;
  thresholds: Uint8Array;
  /** Of inner nodes too, so that a score can be traced to the features on its path. */
  values: Float32Array;
}

export const DEPTH = 5;
export const LEAVES = 2 ** DEPTH;
/** No level is above it, so a node with this threshold does not split. */
export const NO_SPLIT = 255;

export function createForest(room = 0): Forest {
  return {
    size: 0,
    features: new Uint16Array(room * LEAVES),
    thresholds: new Uint8Array(room * LEAVES).fill(NO_SPLIT),
    values: new Float32Array(room * 2 * LEAVES),
  };
}

/** The first `size` trees, with room for `room`. */
export function copyForest(forest: Forest, size: number, room = size): Forest {
  const copy = { ...createForest(room), size };
  copy.features.set(forest.features.subarray(0, size * LEAVES));
  copy.thresholds.set(forest.thresholds.subarray(0, size * LEAVES));
  copy.values.set(forest.values.subarray(0, size * 2 * LEAVES));
  return copy;
}

/** The node that the row of levels at `row` ends in. It takes no branch, since no processor could predict one here. */
export function leafOf(
  features: Uint16Array,
  thresholds: Uint8Array,
  tree: number,
  levels: Uint8Array,
  row: number,
): number {
  const first = tree * LEAVES;
  let node = 2 + ((thresholds[first + 1] - levels[row + features[first + 1]]) >>> 31);
  node = 2 * node + ((thresholds[first + node] - levels[row + features[first + node]]) >>> 31);
  node = 2 * node + ((thresholds[first + node] - levels[row + features[first + node]]) >>> 31);
  node = 2 * node + ((thresholds[first + node] - levels[row + features[first + node]]) >>> 31);
  return 2 * node + ((thresholds[first + node] - levels[row + features[first + node]]) >>> 31);
}

/** Adds the forest's value to the scores of `count` rows of `width` levels, the first of which begins at `start`. */
export function addForest(
  { size, features, thresholds, values }: Forest,
  { levels, width }: { levels: Uint8Array; width: number },
  start: number,
  count: number,
  scores: Float64Array,
): void {
  for (let tree = 0; tree < size; tree++) {
    for (let place = 0, row = start; place < count; place++, row += width) {
      scores[place] += values[tree * 2 * LEAVES + leafOf(features, thresholds, tree, levels, row)];
    }
  }
}

/** Credits each change of value along a row's paths to the feature that caused it (Saabas's method). */
export function traceForest(forest: Forest, levels: Uint8Array, row: number, credits: Float64Array): void {
  const { size, features, thresholds, values } = forest;
  for (let tree = 0; tree < size; tree++) {
    const first = tree * LEAVES;
    for (let node = leafOf(features, thresholds, tree, levels, row); node > 1; node >>= 1) {
      credits[features[first + (node >> 1)]] += values[2 * first + node] - values[2 * first + (node >> 1)];
    }
  }
}

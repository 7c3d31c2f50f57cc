/** Candidates are scored in blocks of this many, a multiple of four. */
export const BLOCK = 24;

/** The levels of one block of candidates after another. Within a block, each feature has `BLOCK` bytes in a row. */
export interface Blocks {
  /** Features to a block. */
  width: number;
  levels: Uint8Array;
  /** The same bytes, four candidates to a number. */
  words: Int32Array;
}

/**
 * Oblivious trees (Prokhorenkova et al., 2018), which ask the same question all across a depth. A candidate goes from
 * node n to 2n, or to 2n + 1 where half its level is above the threshold. The root is node 1.
 */
export interface Forest {
  size: number;
  /** `DEPTH` to a tree. */
  features: Uint16Array;
  thresholds: Uint8Array;
  /** `NODES` to a tree. Inner nodes have one too, so that a score can be traced to the features on its path. */
  values: Float32Array;
}

export const DEPTH = 6;
export const NODES = 2 * 2 ** DEPTH;
/** No half level is above it. */
export const NO_SPLIT = 127;

const WORDS = BLOCK / 4;
const EACH_BYTE = 0x01010101;
const leafWords = new Int32Array(WORDS);
const leaves = new Uint8Array(leafWords.buffer);

export function createBlocks(count: number, width: number): Blocks {
  const words = new Int32Array(count * width * WORDS);
  return { width, levels: new Uint8Array(words.buffer), words };
}

export function createForest(room = 0): Forest {
  return {
    size: 0,
    features: new Uint16Array(room * DEPTH),
    thresholds: new Uint8Array(room * DEPTH).fill(NO_SPLIT),
    values: new Float32Array(room * NODES),
  };
}

/** The first `size` trees, with room for `room`. */
export function copyForest(forest: Forest, size: number, room = size): Forest {
  const copy = { ...createForest(room), size };
  copy.features.set(forest.features.subarray(0, size * DEPTH));
  copy.thresholds.set(forest.thresholds.subarray(0, size * DEPTH));
  copy.values.set(forest.values.subarray(0, size * NODES));
  return copy;
}

/** The node that each candidate of a block ends in, until the next call. One addition compares four candidates. */
export function leavesOf({ features, thresholds }: Forest, tree: number, { words, width }: Blocks, block: number) {
  const nodes = leafWords;
  for (let word = 0; word < WORDS; word++) nodes[word] = EACH_BYTE;
  for (let split = tree * DEPTH; split < (tree + 1) * DEPTH; split++) {
    const first = (block * width + features[split]) * WORDS;
    // Added to a half level above the threshold, this carries into the top bit of its byte.
    const gap = Math.imul(NO_SPLIT - thresholds[split], EACH_BYTE);
    for (let word = 0; word < WORDS; word++) {
      const above = ((((words[first + word] >>> 1) & 0x7f7f7f7f) + gap) >>> 7) & EACH_BYTE;
      nodes[word] = (nodes[word] << 1) | above;
    }
  }
  return leaves;
}

export function addForest(forest: Forest, blocks: Blocks, block: number, scores: Float64Array): void {
  const { size, values } = forest;
  for (let tree = 0; tree < size; tree++) {
    const ends = leavesOf(forest, tree, blocks, block);
    for (let place = 0, first = tree * NODES; place < BLOCK; place++) scores[place] += values[first + ends[place]];
  }
}

/** Credits each change of value along a candidate's paths to the feature that caused it (Saabas's method). */
export function traceForest(forest: Forest, blocks: Blocks, block: number, place: number, credits: Float64Array) {
  const { size, features, thresholds, values } = forest;
  const { levels } = blocks;
  const own = block * blocks.width * BLOCK + place;
  for (let tree = 0, split = 0; tree < size; tree++) {
    let before = values[tree * NODES + 1];
    for (let node = 1; node < NODES / 2; split++) {
      const feature = features[split];
      node = 2 * node + ((thresholds[split] - (levels[own + feature * BLOCK] >> 1)) >>> 31);
      const value = values[tree * NODES + node];
      credits[feature] += value - before;
      before = value;
    }
  }
}

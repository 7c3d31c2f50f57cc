/** Candidates are scored in blocks of this many, a multiple of eight. */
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
const NO_SPLIT = 127;

const WORDS = BLOCK / 4;
const EACH_BYTE = 0x01010101;
const LOW_BITS = 0x7f7f7f7f;
const leafWords = new Int32Array(WORDS);
let endWords = new Int32Array(0);
let endBytes = new Uint8Array(0);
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
  const first = block * width * WORDS;
  for (let word = 0; word < WORDS; word += 2) {
    let [low, high] = [EACH_BYTE, EACH_BYTE];
    for (let split = tree * DEPTH; split < (tree + 1) * DEPTH; split++) {
      const cell = first + features[split] * WORDS + word;
      // Added to a half level above the threshold, this carries into the top bit of its byte.
      const gap = Math.imul(NO_SPLIT - thresholds[split], EACH_BYTE);
      low = (low << 1) | (((((words[cell] >>> 1) & LOW_BITS) + gap) >>> 7) & EACH_BYTE);
      high = (high << 1) | (((((words[cell + 1] >>> 1) & LOW_BITS) + gap) >>> 7) & EACH_BYTE);
    }
    leafWords[word] = low;
    leafWords[word + 1] = high;
  }
  return leaves;
}

/** Adds the trees' values to a block's scores, and returns its leaves, tree after tree, until the next call. */
export function addForest(forest: Forest, blocks: Blocks, block: number, scores: Float64Array): Uint8Array {
  const { size, values } = forest;
  if (endWords.length < size * WORDS) {
    endWords = new Int32Array(size * WORDS);
    endBytes = new Uint8Array(endWords.buffer);
  }
  const [words, ends] = [endWords, endBytes];
  for (let tree = 0; tree < size; tree++) {
    leavesOf(forest, tree, blocks, block);
    for (let word = 0; word < WORDS; word++) words[tree * WORDS + word] = leafWords[word];
  }
  for (let place = 0; place < BLOCK; place++) {
    let sum = 0;
    for (let tree = 0; tree < size; tree++) sum += values[tree * NODES + ends[tree * BLOCK + place]];
    scores[place] += sum;
  }
  return ends;
}

/** Credits each change of value along a candidate's paths to the feature that caused it (Saabas's method). */
export function traceForest(
  { size, features, values }: Forest,
  ends: Uint8Array,
  place: number,
  credits: Float64Array,
) {
  for (let tree = 0; tree < size; tree++) {
    let node = ends[tree * BLOCK + place];
    let value = values[tree * NODES + node];
    for (let split = (tree + 1) * DEPTH - 1; node > 1; split--) {
      node >>= 1;
      const before = values[tree * NODES + node];
      credits[features[split]] += value - before;
      value = before;
    }
  }
}

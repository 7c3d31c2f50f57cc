import { type Blocks, createBlocks } from "../../../model/ranker/forest.js";

/** The shortlists of lessons, oldest first. Each has a block, of which it uses the first `sizes` places. */
export interface Examples extends Blocks {
  count: number;
  sizes: Uint8Array;
  /** The place of the page that the reader went to, or -1 where it missed the shortlist. */
  targets: Int8Array;
  weights: Float32Array;
}

export function createExamples(count: number, width: number): Examples {
  return {
    count,
    ...createBlocks(count, width),
    sizes: new Uint8Array(count),
    targets: new Int8Array(count).fill(-1),
    weights: new Float32Array(count),
  };
}

/** The examples in a range that a formula can learn from. */
export function teachable({ sizes, targets }: Examples, first: number, end: number): number[] {
  const found: number[] = [];
  for (let example = first; example < end; example++)
    if (targets[example] >= 0 && sizes[example] > 1) found.push(example);
  return found;
}

/** A target's place by score, from 1. Ties keep their order, as in a box. */
export function rankOf(scores: ArrayLike<number>, size: number, target: number): number {
  if (target < 0 || !(scores[target] > Number.NEGATIVE_INFINITY)) return Number.POSITIVE_INFINITY;
  const own = scores[target];
  let rank = 1;
  for (let place = 0; place < size; place++) {
    if (scores[place] > own || (scores[place] === own && place < target)) rank++;
  }
  return rank;
}

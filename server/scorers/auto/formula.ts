import { addForest, BLOCK, type Blocks, createForest } from "../../model/ranker/forest.js";
import type { Formula, Ranker } from "../../model/ranker/ranker.js";
import type { Feature } from "./features.js";
import { LEVEL } from "./sheet.js";

export function priorWeights(features: readonly Feature[]): Float64Array {
  return Float64Array.from([...features.map(({ prior }) => prior), 0]);
}

export function linearFormula(weights: Float64Array): Formula {
  return { weights, forest: createForest() };
}

/** Gives every place in a block its score, and returns the leaves that `traceForest` reads. */
export function scoreBlock(
  { weights, forest }: Formula,
  blocks: Blocks,
  block: number,
  scores: Float64Array,
): Uint8Array {
  const { levels, width } = blocks;
  for (let place = 0; place < BLOCK; place += 4) {
    let [first, second, third, fourth] = [0, 0, 0, 0];
    for (let feature = 0, cell = block * width * BLOCK + place; feature < width; feature++, cell += BLOCK) {
      const weight = weights[feature];
      first += weight * levels[cell];
      second += weight * levels[cell + 1];
      third += weight * levels[cell + 2];
      fourth += weight * levels[cell + 3];
    }
    scores[place] = first * LEVEL;
    scores[place + 1] = second * LEVEL;
    scores[place + 2] = third * LEVEL;
    scores[place + 3] = fourth * LEVEL;
  }
  return addForest(forest, blocks, block, scores);
}

/** Turns scores into probabilities, in place. */
export function softmax(scores: Float64Array, first: number, end: number): void {
  let highest = Number.NEGATIVE_INFINITY;
  let total = 0;
  for (let place = first; place < end; place++) if (scores[place] > highest) highest = scores[place];
  for (let place = first; place < end; place++) {
    scores[place] = Math.exp(scores[place] - highest);
    total += scores[place];
  }
  for (let place = first; place < end; place++) scores[place] /= total;
}

/** A ranker's weights in the numbering of today's features, which differs once a site adds or drops a scorer. */
export function alignRanker(
  { learned }: Ranker,
  features: readonly Feature[],
): { screen: Float64Array; formula: Formula } {
  const priors = priorWeights(features);
  if (!learned) return { screen: priors, formula: linearFormula(priors) };
  const names = features.map(({ name }) => name);
  const align = (weights: Float64Array) =>
    priors.map((prior, feature) => weights[learned.features.indexOf(names[feature])] ?? prior);
  const numbers = learned.features.map((name) => (names.includes(name) ? names.indexOf(name) : names.length));
  const { weights, forest } = learned.formula;
  return {
    screen: align(learned.screen),
    formula: { weights: align(weights), forest: { ...forest, features: forest.features.map((old) => numbers[old]) } },
  };
}

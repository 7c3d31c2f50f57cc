import { addForest, createForest } from "../../model/ranker/forest.js";
import type { Formula, Ranker } from "../../model/ranker/ranker.js";
import type { Feature } from "./features.js";
import { LEVEL } from "./sheet.js";

/** Rows of feature levels, one after another. */
export interface Rows {
  levels: Uint8Array;
  width: number;
}

export function priorWeights(features: readonly Feature[]): Float64Array {
  return Float64Array.from([...features.map(({ prior }) => prior), 0]);
}

export function linearFormula(weights: Float64Array): Formula {
  return { weights, forest: createForest() };
}

/** Scores `count` rows from row number `first` on. */
export function scoreRows(
  { weights, forest }: Formula,
  rows: Rows,
  first: number,
  count: number,
  scores: Float64Array,
) {
  const { levels, width } = rows;
  for (let place = 0, row = first * width; place < count; place++, row += width) {
    let sum = 0;
    for (let feature = 0; feature < width; feature++) sum += weights[feature] * levels[row + feature];
    scores[place] = sum * LEVEL;
  }
  addForest(forest, rows, first * width, count, scores);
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

import { type Random, shuffle } from "../../../core/random.js";
import { copyForest, type Forest, LEAVES, leafOf } from "../../../model/ranker/forest.js";
import type { Formula } from "../../../model/ranker/ranker.js";
import { scoreRows, softmax } from "../formula.js";
import { SHORTLIST } from "../survey.js";
import type { Examples } from "./examples.js";
import { growTree, type Sample } from "./tree.js";

const RATE = 0.15;
const FEATURE_SHARE = 0.4;
/** A row with a smaller gradient than this is sampled in proportion to it, and weighs more for that. */
const SURE_GRADIENT = 0.3;
const PATIENCE = 20;

/**
 * Boosts up to `trees` more trees onto a formula, on the softmax loss of the `chosen` examples.
 *
 * @param judges Examples that are not learned from. With any, the forest is cut back to where they fared best.
 */
export function boost(
  examples: Examples,
  start: Formula,
  { chosen, judges, trees }: { chosen: readonly number[]; judges: readonly number[]; trees: number },
  random: Random,
): Formula {
  const forest = copyForest(start.forest, start.forest.size, start.forest.size + trees);
  const all = [...chosen, ...judges];
  const chances = startingChances(examples, start, all);
  const features = varyingFeatures(examples, chosen);
  const room = chosen.length * SHORTLIST;
  const sample = {
    size: 0,
    starts: new Int32Array(room),
    gradients: new Float32Array(room),
    curvatures: new Float32Array(room),
  };
  let best = { size: forest.size, likelihood: likelihoodOf(examples, judges, chances) };
  for (let tree = 0; tree < trees && features.length > 0 && forest.size < best.size + PATIENCE; tree++) {
    drawSample(examples, chosen, chances, sample, random);
    const drawn = shuffle(features, random).slice(0, Math.ceil(FEATURE_SHARE * features.length));
    growTree(forest, examples, sample, drawn.sort(), RATE);
    applyLastTree(examples, forest, all, chances);
    const likelihood = likelihoodOf(examples, judges, chances);
    if (likelihood >= best.likelihood) best = { size: forest.size, likelihood };
  }
  return { weights: start.weights, forest: copyForest(forest, best.size) };
}

function startingChances(examples: Examples, formula: Formula, chosen: readonly number[]): Float32Array {
  const chances = new Float32Array(examples.count * SHORTLIST);
  const scores = new Float64Array(SHORTLIST);
  for (const example of chosen) {
    scoreRows(formula, examples, example * SHORTLIST, examples.sizes[example], scores);
    softmax(scores, 0, examples.sizes[example]);
    chances.set(scores, example * SHORTLIST);
  }
  return chances;
}

/** A site without text, links or ratings spends no time on their features. */
function varyingFeatures({ levels, width, sizes }: Examples, chosen: readonly number[]): Int32Array {
  const model = (chosen[0] ?? 0) * SHORTLIST * width;
  const varies = (feature: number) =>
    chosen.some((example) => {
      const first = example * SHORTLIST * width + feature;
      for (let place = 0; place < sizes[example]; place++) {
        if (levels[first + place * width] !== levels[model + feature]) return true;
      }
      return false;
    });
  return Int32Array.from({ length: width }, (_, feature) => feature).filter(varies);
}

/** Sampling by gradient, after Ibragimov and Gusev (2019): most rows are plainly wrong answers, and teach little. */
function drawSample(
  examples: Examples,
  chosen: readonly number[],
  chances: Float32Array,
  sample: Sample,
  random: Random,
) {
  const { sizes, targets, weights, width } = examples;
  let size = 0;
  for (const example of chosen) {
    let luck = random();
    for (let place = 0, row = example * SHORTLIST; place < sizes[example]; place++, row++) {
      const gradient = (place === targets[example] ? 1 : 0) - chances[row];
      const odds = Math.min(Math.abs(gradient) / SURE_GRADIENT, 1);
      luck += odds;
      if (luck < 1) continue;
      luck--;
      sample.starts[size] = row * width;
      sample.gradients[size] = (weights[example] * gradient) / odds;
      sample.curvatures[size++] = (weights[example] * chances[row] * (1 - chances[row])) / odds;
    }
  }
  sample.size = size;
}

function applyLastTree(examples: Examples, forest: Forest, chosen: readonly number[], chances: Float32Array): void {
  const { levels, width, sizes } = examples;
  const { features, thresholds } = forest;
  const tree = forest.size - 1;
  const factors = forest.values.subarray(tree * 2 * LEAVES, (tree + 1) * 2 * LEAVES).map(Math.exp);
  for (const example of chosen) {
    const first = example * SHORTLIST;
    const end = first + sizes[example];
    let total = 0;
    for (let row = first; row < end; row++) {
      chances[row] *= factors[leafOf(features, thresholds, tree, levels, row * width)];
      total += chances[row];
    }
    const scale = 1 / total;
    for (let row = first; row < end; row++) chances[row] *= scale;
  }
}

function likelihoodOf({ targets, weights }: Examples, chosen: readonly number[], chances: Float32Array): number {
  return chosen.reduce(
    (sum, example) => sum + weights[example] * Math.log(chances[example * SHORTLIST + targets[example]]),
    0,
  );
}

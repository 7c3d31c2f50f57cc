import { giveWay } from "../../../core/give-way.js";
import { type Random, shuffle } from "../../../core/random.js";
import { copyForest, type Forest, leavesOf, NODES } from "../../../model/ranker/forest.js";
import type { Formula } from "../../../model/ranker/ranker.js";
import { scoreBlock, softmax } from "../formula.js";
import { SHORTLIST } from "../survey.js";
import type { Examples } from "./examples.js";
import { BIN_BITS, growTree, type Sample } from "./tree.js";

const FEATURE_SHARE = 0.33;
/** Many examples bear larger steps and a thinner sample of their rows, which saves time. */
const PACE = { few: { rate: 0.12, sureGradient: 0.15 }, many: { rate: 0.18, sureGradient: 0.5 } };
const MANY_EXAMPLES = 10_000;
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
  const asked = Math.ceil(FEATURE_SHARE * features.length);
  const { rate, sureGradient } = chosen.length < MANY_EXAMPLES ? PACE.few : PACE.many;
  // The sizes of an example's gradients sum to 2 at most, which bounds its sampled rows.
  const sample = createSample(chosen.length * (Math.ceil(2 / sureGradient) + 1), asked, sureGradient);
  let best = { size: forest.size, likelihood: likelihoodOf(examples, judges, chances) };
  for (let tree = 0; tree < trees && features.length > 0 && forest.size < best.size + PATIENCE; tree++) {
    sample.features.set(shuffle(features, random).slice(0, asked).sort());
    drawSample(examples, chosen, chances, sample, random);
    growTree(forest, sample, rate);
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
    giveWay();
    scoreBlock(formula, examples, example, scores);
    softmax(scores, 0, examples.sizes[example]);
    chances.set(scores, example * SHORTLIST);
  }
  return chances;
}

/** A site without text, links or ratings spends no time on their features. */
function varyingFeatures({ levels, width, sizes }: Examples, chosen: readonly number[]): Int32Array {
  const varies = (feature: number) => {
    const usual = levels[(chosen[0] * width + feature) * SHORTLIST];
    return chosen.some((example) => {
      const first = (example * width + feature) * SHORTLIST;
      for (let place = 0; place < sizes[example]; place++) if (levels[first + place] !== usual) return true;
      return false;
    });
  };
  return Int32Array.from({ length: width }, (_, feature) => feature).filter(varies);
}

function createSample(rows: number, features: number, sureGradient: number): Sample {
  return {
    size: 0,
    sureGradient,
    features: new Int32Array(features),
    bins: new Uint8Array(rows * features),
    gradients: new Float32Array(rows),
    curvatures: new Float32Array(rows),
    nodes: new Uint8Array(rows),
  };
}

/** Sampling by gradient, after Ibragimov and Gusev (2019): most rows are plainly wrong answers, and teach little. */
function drawSample(
  examples: Examples,
  chosen: readonly number[],
  chances: Float32Array,
  sample: Sample,
  random: Random,
) {
  const { levels, sizes, targets, weights, width } = examples;
  const { bins, gradients, curvatures, sureGradient } = sample;
  const columns = sample.features.map((feature) => feature * SHORTLIST);
  const oddsPerGradient = 1 / sureGradient;
  let size = 0;
  for (const example of chosen) {
    giveWay();
    let luck = random();
    const target = targets[example];
    for (let place = 0, end = sizes[example]; place < end; place++) {
      const chance = chances[example * SHORTLIST + place];
      const steepness = place === target ? 1 - chance : chance;
      const odds = steepness < sureGradient ? steepness * oddsPerGradient : 1;
      luck += odds;
      if (luck < 1) continue;
      luck--;
      const own = example * width * SHORTLIST + place;
      for (let column = 0, entry = size * columns.length; column < columns.length; column++, entry++) {
        bins[entry] = levels[own + columns[column]] >> BIN_BITS;
      }
      gradients[size] = (weights[example] * (place === target ? steepness : -steepness)) / odds;
      curvatures[size++] = (weights[example] * chance * (1 - chance)) / odds;
    }
  }
  sample.size = size;
}

function applyLastTree(examples: Examples, forest: Forest, chosen: readonly number[], chances: Float32Array): void {
  const { sizes } = examples;
  const tree = forest.size - 1;
  const factors = forest.values.subarray(tree * NODES, (tree + 1) * NODES).map(Math.exp);
  for (const example of chosen) {
    giveWay();
    const leaves = leavesOf(forest, tree, examples, example);
    const first = example * SHORTLIST;
    const end = first + sizes[example];
    let total = 0;
    for (let row = first; row < end; row++) {
      const chance = chances[row] * factors[leaves[row - first]];
      chances[row] = chance;
      total += chance;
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

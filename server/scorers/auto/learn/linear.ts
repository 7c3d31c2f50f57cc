import { giveWay } from "../../../core/give-way.js";
import { invert } from "../../../model/taste/algebra/invert.js";
import { linearFormula, scoreBlock, softmax } from "../formula.js";
import { LEVEL } from "../sheet.js";
import { SHORTLIST } from "../survey.js";
import type { Examples } from "./examples.js";

/** How firmly weights are held to their priors: about as firmly as by this many lessons. */
const RIDGE = 10;
const MAX_ROUNDS = 12;
/** A round that gains less log-likelihood than this for each example is the last. */
const TOLERANCE = 5e-4;
/** Curvature costs the square of the features, and need not be exact, so it is taken from a sample. */
const CURVATURE_EXAMPLES = 2000;
const CURVATURE_ROUNDS = [0, 1, 3, 6];
const NEGLIGIBLE = 0.002;

/** A listwise softmax with an L2 pull towards `priors`, by Newton's method with step halving. */
export function fitLinear(
  examples: Examples,
  chosen: readonly number[],
  priors: Float64Array,
  start: Float64Array,
): Float64Array {
  const { width } = examples;
  let weights = start;
  let fit = assess(examples, chosen, priors, weights);
  let inverse: Float64Array = new Float64Array(0);
  let stride = 1;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    if (stride === 1 && CURVATURE_ROUNDS.includes(round)) inverse = inverseCurvature(examples, chosen, weights);
    const { gradient } = fit;
    const tried = weights.map(
      (weight, row) =>
        weight + stride * gradient.reduce((sum, slope, column) => sum + inverse[row * width + column] * slope, 0),
    );
    const next = assess(examples, chosen, priors, tried);
    const gain = next.likelihood - fit.likelihood;
    if (gain >= 0) [weights, fit] = [tried, next];
    if (Math.abs(gain) < TOLERANCE * chosen.length) break;
    stride = gain >= 0 ? 1 : stride / 3;
  }
  return weights;
}

function assess(examples: Examples, chosen: readonly number[], priors: Float64Array, weights: Float64Array) {
  const { levels, width, sizes, targets } = examples;
  const formula = linearFormula(weights);
  const chances = new Float64Array(SHORTLIST);
  const gradient = weights.map((weight, feature) => RIDGE * (priors[feature] - weight));
  let likelihood = gradient.reduce((sum, slope) => sum - (slope * slope) / (2 * RIDGE), 0);
  for (const example of chosen) {
    giveWay();
    scoreBlock(formula, examples, example, chances);
    softmax(chances, 0, sizes[example]);
    likelihood += examples.weights[example] * Math.log(chances[targets[example]]);
    for (let feature = 0; feature < width; feature++) {
      const column = (example * width + feature) * SHORTLIST;
      const surplus = levels[column + targets[example]] - expectedLevel(levels, column, chances, sizes[example]);
      gradient[feature] += surplus * examples.weights[example] * LEVEL;
    }
  }
  return { likelihood, gradient };
}

function expectedLevel(levels: Uint8Array, column: number, chances: Float64Array, size: number): number {
  let sum = 0;
  for (let place = 0; place < size; place++) sum += chances[place] * levels[column + place];
  return sum;
}

function inverseCurvature(examples: Examples, chosen: readonly number[], weights: Float64Array): Float64Array {
  const { levels, width, sizes } = examples;
  const formula = linearFormula(weights);
  const every = Math.ceil(chosen.length / CURVATURE_EXAMPLES);
  const curvature = new Float64Array(width * width);
  const [chances, means, offsets] = [new Float64Array(SHORTLIST), new Float64Array(width), new Float64Array(width)];
  for (let sample = 0; sample < chosen.length; sample += every) {
    giveWay();
    const example = chosen[sample];
    const first = example * width * SHORTLIST;
    scoreBlock(formula, examples, example, chances);
    softmax(chances, 0, sizes[example]);
    for (let feature = 0; feature < width; feature++) {
      means[feature] = expectedLevel(levels, first + feature * SHORTLIST, chances, sizes[example]);
    }
    for (let place = 0; place < sizes[example]; place++) {
      if (chances[place] < NEGLIGIBLE) continue;
      for (let feature = 0; feature < width; feature++)
        offsets[feature] = levels[first + feature * SHORTLIST + place] - means[feature];
      const weight = chances[place] * examples.weights[example] * every * LEVEL * LEVEL;
      for (let row = 0; row < width; row++) {
        if (Math.abs(offsets[row]) < 1e-6) continue;
        const scaled = weight * offsets[row];
        for (let column = 0; column <= row; column++) curvature[row * width + column] += scaled * offsets[column];
      }
    }
  }
  for (let row = 0; row < width; row++) {
    curvature[row * width + row] += RIDGE;
    for (let column = 0; column < row; column++) curvature[column * width + row] = curvature[row * width + column];
  }
  invert(curvature, width);
  return curvature;
}

import { clamp } from "../../../core/numbers.js";
import type { WeightedRows } from "../../../core/sparse-rows.js";
import { invert } from "../algebra/invert.js";
import { addScaled, dot, multiply, multiplyTransposed } from "../algebra/vectors.js";
import { type Problem, ridgeOf, solve } from "./visitor-fit.js";

/** A visitor's regression, and the ratings that it has not seen. */
export interface Exercise {
  problem: Problem;
  /** The hidden pages' features, in the problem's columns. */
  hidden: WeightedRows;
  /** The hidden ratings, less the crowd's view of those pages. */
  targets: Float64Array;
}

const ROUNDS = 5;
/** The log variances are taken to lie within about 1.5 of where they start, so a few ratings move them little. */
const PRIOR_PRECISION = 1 / 1.5 ** 2;
const MAX_STEP = 1;

/**
 * The group variances with the least squared error on the hidden ratings: Newton's method on their logarithms, with
 * the outer products of the visitors' gradients for a Hessian (Berndt, Hall, Hall and Hausman).
 */
export function tuneVariances(exercises: readonly Exercise[], start: Float64Array, noise: number): Float64Array {
  const origin = start.map(Math.log);
  let best = { logs: origin, ...assess(exercises, origin, origin, noise) };
  for (let round = 1, stride = 1; round < ROUNDS; round++) {
    const logs = best.logs.map((log, group) => log - stride * clamp(best.step[group], -MAX_STEP, MAX_STEP));
    const next = { logs, ...assess(exercises, logs, origin, noise) };
    if (next.loss < best.loss) best = next;
    else stride /= 3;
  }
  return best.logs.map(Math.exp);
}

function assess(exercises: readonly Exercise[], logs: Float64Array, origin: Float64Array, noise: number) {
  const size = logs.length;
  const variances = logs.map(Math.exp);
  const gradient = logs.map((log, group) => PRIOR_PRECISION * (log - origin[group]));
  const hessian = new Float64Array(size * size);
  const hessianRow = (group: number) => hessian.subarray(group * size, (group + 1) * size);
  let loss = dot(gradient, gradient) / (2 * PRIOR_PRECISION);
  for (const { problem, hidden, targets } of exercises) {
    const ridge = ridgeOf(problem, variances);
    const weights = solve(ridge, problem.right);
    const errors = multiply(hidden, weights);
    addScaled(errors, -1, targets);
    loss += dot(errors, errors) / (2 * noise);
    const adjoint = solve(ridge, multiplyTransposed(hidden, errors, weights.length));
    const own = new Float64Array(size);
    for (let column = 0; column < weights.length; column++) {
      own[problem.groups[column]] += (adjoint[column] * weights[column]) / (ridge.variances[column] * noise);
    }
    addScaled(gradient, 1, own);
    for (let group = 0; group < size; group++) addScaled(hessianRow(group), own[group], own);
  }
  for (let group = 0; group < size; group++) hessianRow(group)[group] += PRIOR_PRECISION;
  invert(hessian, size);
  return { loss, step: logs.map((_, group) => dot(hessianRow(group), gradient)) };
}

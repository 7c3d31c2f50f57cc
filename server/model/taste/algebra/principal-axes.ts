import { type Random, randomNormal } from "../../../core/random.js";
import type { WeightedRows } from "../../../core/sparse-rows.js";
import { addScaled, dot, multiply, multiplyTransposed } from "./vectors.js";

const ROUNDS = 5;
/** What is left of a vector that earlier axes already span is rounding error. */
const SPANNED = 1e-10;

/**
 * The leading right singular vectors, by subspace iteration from a random start (Halko, Martinsson and Tropp).
 * There are fewer than `count` where the rows span fewer.
 */
export function principalAxes(rows: WeightedRows, width: number, count: number, random: Random): Float64Array[] {
  let axes: Float64Array[] = Array.from({ length: count }, () =>
    Float64Array.from({ length: width }, () => randomNormal(random)),
  );
  for (let round = 0; round < ROUNDS; round++) {
    axes = orthonormal(axes.map((axis) => multiplyTransposed(rows, multiply(rows, axis), width)));
  }
  return axes;
}

function orthonormal(vectors: Float64Array[]): Float64Array[] {
  const axes: Float64Array[] = [];
  for (const vector of vectors) {
    const before = dot(vector, vector);
    for (const axis of axes) addScaled(vector, -dot(vector, axis), axis);
    const left = dot(vector, vector);
    if (left > SPANNED * before) axes.push(vector.map((value) => value / Math.sqrt(left)));
  }
  return axes;
}

import type { WeightedRows } from "../../../core/sparse-rows.js";
import { addRow, addScaled, dot, rowDot } from "./vectors.js";

/** Bayesian linear regression: observations with known precisions, and weights with zero-mean normal priors. */
export interface Ridge {
  rows: WeightedRows;
  /** One for each row. */
  precisions: Float64Array;
  /** One for each column. */
  variances: Float64Array;
}

const TOLERANCE = 1e-5;

/** For each column, the sum of its squares, each weighted by its row's precision. */
export function columnEnergies({ rows: { offsets, columns, weights }, precisions, variances }: Ridge): Float64Array {
  const energies = new Float64Array(variances.length);
  for (let row = 0; row < precisions.length; row++) {
    const precision = precisions[row];
    for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) {
      energies[columns[at]] += precision * weights[at] * weights[at];
    }
  }
  return energies;
}

/** Solves (XᵀPX + V⁻¹)·w = `right` by conjugate gradients, preconditioned by the diagonal. */
export function solveRidge(ridge: Ridge, right: Float64Array, maxSteps: number, start?: Float64Array): Float64Array {
  const { variances } = ridge;
  const width = variances.length;
  const scales = columnEnergies(ridge);
  let goal = 0;
  for (let column = 0; column < width; column++) {
    scales[column] = 1 / (scales[column] + 1 / variances[column]);
    goal += TOLERANCE * scales[column] * right[column] ** 2;
  }
  const solution = start?.slice() ?? new Float64Array(width);
  const residual = right.slice();
  const direction = new Float64Array(width);
  const image = new Float64Array(width);
  if (start) addScaled(residual, -1, applyNormal(ridge, start, image));
  for (let step = 0, previous = Number.POSITIVE_INFINITY; step < maxSteps; step++) {
    let size = 0;
    for (let column = 0; column < width; column++) size += scales[column] * residual[column] * residual[column];
    if (size <= goal) break;
    const kept = size / previous;
    for (let column = 0; column < width; column++) {
      direction[column] = scales[column] * residual[column] + kept * direction[column];
    }
    const length = size / dot(direction, applyNormal(ridge, direction, image));
    addScaled(solution, length, direction);
    addScaled(residual, -length, image);
    previous = size;
  }
  return solution;
}

function applyNormal({ rows, precisions, variances }: Ridge, vector: Float64Array, image: Float64Array): Float64Array {
  for (let column = 0; column < image.length; column++) image[column] = vector[column] / variances[column];
  for (let row = 0; row < precisions.length; row++)
    addRow(image, precisions[row] * rowDot(rows, row, vector), rows, row);
  return image;
}

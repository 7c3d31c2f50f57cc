import { giveWay } from "../../../core/give-way.js";

/** Inverts a symmetric positive definite matrix in place, by sweeping its lower triangle (Goodnight). */
export function invert(matrix: Float64Array, size: number): void {
  const swept = new Array<number>(size).fill(0);
  for (let pivot = 0; pivot < size; pivot++) {
    giveWay();
    for (let index = 0; index < size; index++) {
      swept[index] = matrix[Math.max(index, pivot) * size + Math.min(index, pivot)];
    }
    const scale = 1 / swept[pivot];
    for (let row = 0; row < size; row++) {
      const factor = swept[row] * scale;
      const first = row * size;
      for (let column = 0; column <= row; column++) matrix[first + column] -= factor * swept[column];
      matrix[Math.max(row, pivot) * size + Math.min(row, pivot)] = factor;
    }
    for (let column = 0; column < pivot; column++) matrix[pivot * size + column] = swept[column] * scale;
    matrix[pivot * size + pivot] = -scale;
  }
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      matrix[column * size + row] = matrix[row * size + column] = -matrix[row * size + column];
    }
  }
}

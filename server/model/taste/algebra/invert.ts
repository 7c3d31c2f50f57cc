/** Inverts a positive definite matrix in place, by Gauss-Jordan elimination. */
export function invert(matrix: Float64Array, size: number): void {
  for (let pivot = 0; pivot < size; pivot++) {
    const pivotRow = pivot * size;
    const scale = 1 / matrix[pivotRow + pivot];
    matrix[pivotRow + pivot] = 1;
    for (let column = 0; column < size; column++) matrix[pivotRow + column] *= scale;
    for (let row = 0; row < size * size; row += size) {
      if (row === pivotRow) continue;
      const factor = matrix[row + pivot];
      matrix[row + pivot] = 0;
      for (let column = 0; column < size; column++) matrix[row + column] -= factor * matrix[pivotRow + column];
    }
  }
}

import type { WeightedRows } from "../../../core/sparse-rows.js";
import { invert } from "../algebra/invert.js";

/**
 * The visitors or the pages of a factor model, in which a rating is the two biases plus the product of the two sides'
 * factors. Each member has a normal posterior over `size` numbers: its bias, then its factors.
 */
export interface FactorSide {
  /** Each member's ratings, less the site's mean, by the other side's members. */
  ratings: WeightedRows;
  size: number;
  /** These three hold `size` numbers for each member. */
  priorMeans: Float64Array;
  means: Float64Array;
  variances: Float64Array;
  priorVariances: Float64Array;
  /** For each member, the lower triangle of E[aaᵀ], column by column, where a = (1, factors, bias). */
  moments: Float32Array;
}

export function createSide(ratings: WeightedRows, priorVariances: Float64Array, means?: Float64Array): FactorSide {
  const size = priorVariances.length;
  const count = ratings.offsets.length - 1;
  const zeros = () => new Float64Array(count * size);
  const moments = new Float32Array(count * triangle(size + 1));
  const side = {
    ratings,
    size,
    priorMeans: zeros(),
    means: means ?? zeros(),
    variances: zeros(),
    priorVariances,
    moments,
  };
  const certain = new Float64Array(size * size);
  for (let member = 0; member < count; member++) storeMoments(side, member, certain);
  return side;
}

/**
 * A step of variational Bayes (Lim and Teh): the best posterior of each member that has ratings, given the other side.
 * Returns the expected squared error over all ratings.
 */
export function updateSide(side: FactorSide, other: FactorSide, noise: number): number {
  const { ratings, size, priorMeans, priorVariances, means, variances } = side;
  const sums = new Float64Array(triangle(size + 1));
  const cross = new Float64Array(size + 1);
  const gram = new Float64Array(size * size);
  const covariance = new Float64Array(size * size);
  const pull = new Float64Array(size);
  let error = 0;
  for (let member = 0; member + 1 < ratings.offsets.length; member++) {
    if (ratings.offsets[member] === ratings.offsets[member + 1]) continue;
    const first = member * size;
    const squares = gather(ratings, member, other.moments, sums, cross);
    error += squares - 2 * cross[size] + sums[sums.length - 1];
    for (let a = 0, at = 0; a < size; a++) {
      for (let b = a; b < size; b++) gram[a * size + b] = gram[b * size + a] = sums[at++];
      // What is left to explain, once the other side's bias is taken off.
      cross[a] -= sums[at++];
      pull[a] = cross[a] / noise + priorMeans[first + a] / priorVariances[a];
    }
    for (let at = 0; at < gram.length; at++) covariance[at] = gram[at] / noise;
    for (let a = 0; a < size; a++) covariance[a * size + a] += 1 / priorVariances[a];
    invert(covariance, size);
    for (let a = 0; a < size; a++) {
      let mean = 0;
      for (let b = 0; b < size; b++) mean += covariance[a * size + b] * pull[b];
      means[first + a] = mean;
      variances[first + a] = covariance[a * size + a];
    }
    for (let a = 0; a < size; a++) {
      const mean = means[first + a];
      error -= 2 * cross[a] * mean;
      for (let b = 0; b < size; b++) error += gram[a * size + b] * (covariance[a * size + b] + mean * means[first + b]);
    }
    storeMoments(side, member, covariance);
  }
  return error;
}

/** Sums E[aaᵀ] and rating·E[a] over a member's ratings, and returns the sum of their squares. */
function gather(rows: WeightedRows, member: number, moments: Float32Array, sums: Float64Array, cross: Float64Array) {
  const stride = sums.length;
  let squares = 0;
  sums.fill(0);
  cross.fill(0);
  const { offsets, columns, weights } = rows;
  const end = offsets[member + 1];
  let entry = offsets[member];
  // Four ratings at a time halve the time of training's hottest loop.
  for (; entry + 3 < end; entry += 4) {
    const a = (columns[entry] * stride) | 0;
    const b = (columns[entry + 1] * stride) | 0;
    const c = (columns[entry + 2] * stride) | 0;
    const d = (columns[entry + 3] * stride) | 0;
    for (let at = 0; at < stride; at++)
      sums[at] += moments[a + at] + moments[b + at] + moments[c + at] + moments[d + at];
  }
  for (; entry < end; entry++) {
    const first = (columns[entry] * stride) | 0;
    for (let at = 0; at < stride; at++) sums[at] += moments[first + at];
  }
  for (entry = offsets[member]; entry < end; entry++) {
    const rating = weights[entry];
    const first = (columns[entry] * stride) | 0;
    for (let at = 0; at < cross.length; at++) cross[at] += rating * moments[first + at];
    squares += rating * rating;
  }
  return squares;
}

function storeMoments({ size, means, moments }: FactorSide, member: number, covariance: Float64Array): void {
  const first = member * size;
  let at = member * triangle(size + 1);
  moments[at++] = 1;
  for (let a = 1; a <= size; a++) moments[at++] = means[first + (a === size ? 0 : a)];
  for (let a = 1; a <= size; a++) {
    const row = a === size ? 0 : a;
    for (let b = a; b <= size; b++) {
      const column = b === size ? 0 : b;
      moments[at++] = covariance[row * size + column] + means[first + row] * means[first + column];
    }
  }
}

function triangle(size: number): number {
  return (size * (size + 1)) / 2;
}

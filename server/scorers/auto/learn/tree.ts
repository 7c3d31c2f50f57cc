import { DEPTH, type Forest, LEAVES } from "../../../model/ranker/forest.js";
import type { Rows } from "../formula.js";

/** The rows that one tree is grown on: where each starts among the levels, and its gradient and curvature. */
export interface Sample {
  size: number;
  starts: Int32Array;
  gradients: Float32Array;
  curvatures: Float32Array;
}

/** Splits fall between pairs of levels, which halves the histograms. */
const BINS = 128;
const RIDGE = 20;
const LEAST_CURVATURE = 3;
const LEAST_GAIN = 1;

let histograms = new Float32Array(0);

/** Adds to the forest a regression tree on second-order gain (Chen and Guestrin, 2016), split by histograms. */
export function growTree(forest: Forest, rows: Rows, sample: Sample, features: Int32Array, rate: number): void {
  const first = forest.size++ * LEAVES;
  const span = features.length * BINS * 2;
  if (histograms.length < span * (DEPTH + 1)) histograms = new Float32Array(span * (DEPTH + 1));

  /** A node's histogram lies at `place`, and the later places are free. */
  function grow(node: number, from: number, to: number, place: number, gradient: number, curvature: number): void {
    const value = (rate * gradient) / (curvature + RIDGE);
    const split = node < LEAVES ? bestSplit(place * span, features.length, gradient, curvature) : undefined;
    for (let below = node; below < 2 * LEAVES; below *= 2) forest.values[2 * first + below] = value;
    if (!split) return;
    const feature = features[split.column];
    const threshold = 2 * split.bin + 1;
    forest.features[first + node] = feature;
    forest.thresholds[first + node] = threshold;
    const last = 2 * node >= LEAVES;
    const middle = last ? from : partition(rows.levels, sample, from, to, feature, threshold);
    const low = [2 * node, from, middle, split.gradient, split.curvature];
    const high = [2 * node + 1, middle, to, gradient - split.gradient, curvature - split.curvature];
    const [small, large] = middle - from < to - middle ? [low, high] : [high, low];
    if (!last) {
      // The larger child's histogram is what the smaller one leaves of their parent's.
      fillHistogram(rows.levels, sample, small[1], small[2], features, (place + 1) * span);
      subtractNext(place * span, span);
    }
    grow(small[0], small[1], small[2], place + 1, small[3], small[4]);
    grow(large[0], large[1], large[2], place, large[3], large[4]);
  }

  fillHistogram(rows.levels, sample, 0, sample.size, features, 0);
  let [gradient, curvature] = [0, 0];
  for (let cell = 0; cell < 2 * BINS; cell += 2) {
    gradient += histograms[cell];
    curvature += histograms[cell + 1];
  }
  grow(1, 0, sample.size, 0, gradient, curvature);
}

function fillHistogram(
  levels: Uint8Array,
  sample: Sample,
  from: number,
  to: number,
  features: Int32Array,
  start: number,
) {
  const { starts, gradients, curvatures } = sample;
  const cells = histograms.fill(0, start, start + features.length * BINS * 2);
  for (let entry = from; entry < to; entry++) {
    const row = starts[entry];
    const gradient = gradients[entry];
    const curvature = curvatures[entry];
    for (let column = 0, base = start; column < features.length; column++, base += 2 * BINS) {
      const cell = base + (levels[row + features[column]] & 254);
      cells[cell] += gradient;
      cells[cell + 1] += curvature;
    }
  }
}

function subtractNext(start: number, span: number): void {
  const cells = histograms;
  for (let cell = start; cell < start + span; cell++) cells[cell] -= cells[cell + span];
}

function bestSplit(start: number, columns: number, total: number, totalCurvature: number) {
  const cells = histograms;
  let most = (total * total) / (totalCurvature + RIDGE) + LEAST_GAIN;
  let best: { column: number; bin: number; gradient: number; curvature: number } | undefined;
  for (let column = 0; column < columns; column++) {
    let gradient = 0;
    let curvature = 0;
    for (let bin = 0, cell = start + column * BINS * 2; bin < BINS - 1; bin++, cell += 2) {
      gradient += cells[cell];
      curvature += cells[cell + 1];
      if (curvature < LEAST_CURVATURE) continue;
      if (totalCurvature - curvature < LEAST_CURVATURE) break;
      const rest = total - gradient;
      const gain = (gradient * gradient) / (curvature + RIDGE) + (rest * rest) / (totalCurvature - curvature + RIDGE);
      if (gain <= most) continue;
      most = gain;
      best = { column, bin, gradient, curvature };
    }
  }
  return best;
}

/** Moves the rows at or below the threshold to the front, and returns where the others begin. */
function partition(levels: Uint8Array, sample: Sample, from: number, to: number, feature: number, threshold: number) {
  const { starts, gradients, curvatures } = sample;
  let middle = from;
  for (let entry = from; entry < to; entry++) {
    const row = starts[entry];
    const gradient = gradients[entry];
    const curvature = curvatures[entry];
    starts[entry] = starts[middle];
    gradients[entry] = gradients[middle];
    curvatures[entry] = curvatures[middle];
    starts[middle] = row;
    gradients[middle] = gradient;
    curvatures[middle] = curvature;
    middle += (levels[row + feature] - threshold - 1) >>> 31;
  }
  return middle;
}

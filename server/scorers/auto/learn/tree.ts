import { giveWay } from "../../../core/give-way.js";
import { DEPTH, type Forest, NODES } from "../../../model/ranker/forest.js";

/** The rows that one tree is grown on, with the few features that it may ask about. */
export interface Sample {
  size: number;
  /** A row with a smaller gradient is sampled in proportion to it, and weighs more for that. */
  sureGradient: number;
  features: Int32Array;
  /** Row after row, a bin for each of `features`. */
  bins: Uint8Array;
  gradients: Float32Array;
  curvatures: Float32Array;
  nodes: Uint8Array;
}

/** A bin is four levels, a third of a doubling. Finer ones cost time and gain nothing. */
export const BIN_BITS = 2;
const BINS = 256 >> BIN_BITS;
const RIDGE = 20;

/** For each node at the current depth, each feature and each bin: the sums of gradient and curvature. */
let histograms = new Float32Array(0);
const gains = new Float64Array(BINS);

/** Adds to the forest a tree that splits by second-order gain (Chen and Guestrin, 2016), found in histograms. */
export function growTree(forest: Forest, sample: Sample, rate: number): void {
  const tree = forest.size++;
  const span = sample.features.length * BINS * 2;
  if (histograms.length < (span * NODES) / 2) histograms = new Float32Array((span * NODES) / 2);
  histograms.fill(0);
  sample.nodes.fill(1);
  for (let row = 0; row < sample.size; row++) addRow(sample, row, span);

  const valueOver = (node: number, column: number, from: number, to: number) => {
    const { gradient, curvature } = sumBins(node * span + column * BINS * 2, from, to);
    return (rate * gradient) / (curvature + RIDGE);
  };
  forest.values[tree * NODES + 1] = valueOver(1, 0, 0, BINS);
  for (let depth = 0, first = 1; depth < DEPTH; depth++, first *= 2) {
    giveWay();
    const { column, bin } = bestSplit(first, sample.features.length, span);
    forest.features[tree * DEPTH + depth] = sample.features[column];
    forest.thresholds[tree * DEPTH + depth] = (((bin + 1) << BIN_BITS) - 1) >> 1;
    for (let node = first; node < 2 * first; node++) {
      forest.values[tree * NODES + 2 * node] = valueOver(node, column, 0, bin + 1);
      forest.values[tree * NODES + 2 * node + 1] = valueOver(node, column, bin + 1, BINS);
    }
    if (depth + 1 < DEPTH) descend(sample, first, column, bin, span);
  }
}

function addRow({ features, bins, gradients, curvatures }: Sample, row: number, start: number): void {
  const cells = histograms;
  const gradient = gradients[row];
  const curvature = curvatures[row];
  const end = (row + 1) * features.length;
  for (let entry = end - features.length, base = start; entry < end; entry++, base += 2 * BINS) {
    const cell = base + 2 * bins[entry];
    cells[cell] += gradient;
    cells[cell + 1] += curvature;
  }
}

/** Only the smaller child of each node is counted. The larger one is what that leaves of their parent. */
function descend(sample: Sample, first: number, column: number, bin: number, span: number): void {
  const { size, bins, nodes, features } = sample;
  const sizes = new Int32Array(NODES);
  for (let row = 0; row < size; row++) {
    const node = 2 * nodes[row] + ((bin - bins[row * features.length + column]) >>> 31);
    nodes[row] = node;
    sizes[node]++;
  }
  const isSmaller = Uint8Array.from(sizes, (own, node) => Number(own + (node & 1) <= sizes[node ^ 1]));
  for (let row = 0; row < size; row++) if (isSmaller[nodes[row]]) addRow(sample, row, nodes[row] * span);
  const cells = histograms;
  for (let parent = first; parent < 2 * first; parent++) {
    const small = isSmaller[2 * parent] ? 2 * parent : 2 * parent + 1;
    const [whole, part, rest] = [parent * span, small * span, (small ^ 1) * span];
    for (let cell = 0; cell < span; cell++) cells[rest + cell] = cells[whole + cell] - cells[part + cell];
  }
}

function sumBins(start: number, from: number, to: number): { gradient: number; curvature: number } {
  let [gradient, curvature] = [0, 0];
  for (let cell = start + 2 * from; cell < start + 2 * to; cell += 2) {
    gradient += histograms[cell];
    curvature += histograms[cell + 1];
  }
  return { gradient, curvature };
}

/** The one question that gains most over the nodes from `first` to twice that. */
function bestSplit(first: number, columns: number, span: number): { column: number; bin: number } {
  const cells = histograms;
  const totals = Array.from({ length: first }, (_, place) => sumBins((first + place) * span, 0, BINS));
  let best = { column: 0, bin: BINS - 1, gain: Number.NEGATIVE_INFINITY };
  for (let column = 0; column < columns; column++) {
    gains.fill(0);
    for (let node = first; node < 2 * first; node++) {
      const { gradient: whole, curvature: wholeCurvature } = totals[node - first];
      let gradient = 0;
      let curvature = 0;
      let gain = (whole * whole) / (wholeCurvature + RIDGE);
      for (let bin = 0, cell = node * span + column * BINS * 2; bin < BINS; bin++, cell += 2) {
        if (cells[cell + 1] !== 0) {
          gradient += cells[cell];
          curvature += cells[cell + 1];
          const rest = whole - gradient;
          gain = (gradient * gradient) / (curvature + RIDGE) + (rest * rest) / (wholeCurvature - curvature + RIDGE);
        }
        gains[bin] += gain;
      }
    }
    for (let bin = 0; bin < BINS; bin++) if (gains[bin] > best.gain) best = { column, bin, gain: gains[bin] };
  }
  return best;
}

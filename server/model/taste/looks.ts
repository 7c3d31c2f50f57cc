import type { PageId } from "../../core/page.js";
import { type Random, randomBelow } from "../../core/random.js";
import type { WeightedRows } from "../../core/sparse-rows.js";
import {
  FEATURE_COUNT,
  HISTOGRAMS,
  type Histogram,
  type ImageFeatures,
  WHOLE_SHARE,
} from "../../features/image/image-features.js";
import { principalAxes } from "./algebra/principal-axes.js";
import { addScaled, denseRows, dot } from "./algebra/vectors.js";
import type { FeatureGroup } from "./auto/feature-space.js";

/** What the pages' images look like. */
export interface Looks {
  /** For each page, its image's place in `histograms`, or -1. */
  imageOf: Int32Array;
  /** Each distinct image's features, end to end. */
  histograms: Uint16Array;
  /** The same in a few numbers a page, centred, with a mean squared length of 1. */
  color: FeatureGroup;
  texture: FeatureGroup;
}

const AXES = { color: 16, texture: 8 };
const SAMPLED_IMAGES = 600;
const COLOR_SHARE_OF_LIKENESS = 0.7;

export function buildLooks(images: ReadonlyMap<PageId, ImageFeatures>, random: Random): Looks {
  const distinct = [...new Set(images.values())];
  const places = new Map(distinct.map((features, place) => [features, place]));
  const histograms = new Uint16Array(distinct.length * FEATURE_COUNT);
  for (const [features, place] of places) histograms.set(features, place * FEATURE_COUNT);
  const imageOf = new Int32Array([...images.keys()].reduce((count, page) => Math.max(count, page + 1), 0)).fill(-1);
  for (const [page, features] of images) imageOf[page] = places.get(features) ?? -1;
  const sample =
    distinct.length <= SAMPLED_IMAGES
      ? distinct
      : Array.from({ length: SAMPLED_IMAGES }, () => distinct[randomBelow(distinct.length, random)]);

  function groupOf(name: keyof typeof AXES): FeatureGroup {
    const { width, project } = fitProjection(sample, HISTOGRAMS[name], AXES[name], random);
    const points = distinct.map(project);
    return { name, width, rows: denseRows(imageOf.length, width, (page) => points[imageOf[page]]) };
  }
  return { imageOf, histograms, color: groupOf("color"), texture: groupOf("texture") };
}

/** From 0 to 1, and about 0.4 for two images picked at random; NaN if either page has none. */
export function likenessOf({ imageOf, color, texture }: Looks, a: PageId, b: PageId): number {
  if (!(imageOf[a] >= 0 && imageOf[b] >= 0)) return Number.NaN;
  const distance =
    COLOR_SHARE_OF_LIKENESS * squaredDistance(color.rows, a, b) +
    (1 - COLOR_SHARE_OF_LIKENESS) * squaredDistance(texture.rows, a, b);
  return Math.exp(-distance / 2);
}

function squaredDistance({ offsets, weights }: WeightedRows, a: PageId, b: PageId): number {
  let sum = 0;
  for (let at = offsets[a], other = offsets[b]; at < offsets[a + 1]; at++, other++) {
    const gap = weights[at] - weights[other];
    sum += gap * gap;
  }
  return sum;
}

/** Principal components of the shares' square roots, among which distance is Hellinger's. */
function fitProjection(sample: ImageFeatures[], { start, bins }: Histogram, count: number, random: Random) {
  const centre = new Float64Array(bins);
  const roots = new Float64Array(bins);
  function centredRoots(features: ImageFeatures): Float64Array {
    for (let bin = 0; bin < bins; bin++) roots[bin] = Math.sqrt(features[start + bin] / WHOLE_SHARE) - centre[bin];
    return roots;
  }
  const sum = new Float64Array(bins);
  for (const features of sample) addScaled(sum, 1 / sample.length, centredRoots(features));
  centre.set(sum);
  const rows = denseRows(sample.length, bins, (image) => centredRoots(sample[image]));
  const axes = principalAxes(rows, bins, count, random);
  let scale = 1;
  function project(features: ImageFeatures): number[] {
    const point = centredRoots(features);
    return axes.map((axis) => scale * dot(axis, point));
  }
  const energy = sample.reduce((total, features) => total + Math.hypot(...project(features)) ** 2, 0);
  // The floor keeps rounding error small on a site whose images are all the same.
  scale = 1 / Math.sqrt(Math.max(1e-6, energy / Math.max(1, sample.length)));
  return { width: axes.length, project };
}

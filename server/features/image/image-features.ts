import { COLOR_BINS, colorHistogram } from "./color.js";
import { TEXTURE_BINS, textureHistogram } from "./texture.js";

/** The colour histogram, then the texture histogram. Each sums to `WHOLE_SHARE`, give or take rounding. */
export type ImageFeatures = Uint16Array;

export const WHOLE_SHARE = 0xffff;
export const FEATURE_COUNT = COLOR_BINS + TEXTURE_BINS;

/** Where each histogram lies in the features. */
export const HISTOGRAMS = {
  color: { start: 0, bins: COLOR_BINS },
  texture: { start: COLOR_BINS, bins: TEXTURE_BINS },
} as const;

export type Histogram = (typeof HISTOGRAMS)[keyof typeof HISTOGRAMS];

/** Every image is brought to a square of this side, so that its texture does not depend on its resolution. */
export const IMAGE_SIDE = 256;

export function imageFeatures(rgb: Uint8Array): ImageFeatures {
  const shares = [...colorHistogram(rgb), ...textureHistogram(rgb, IMAGE_SIDE)];
  return Uint16Array.from(shares, (share) => Math.round(share * WHOLE_SHARE));
}

/** The L1 distance, from 0 to 2, between two of the images whose features lie end to end in `table`. */
export function histogramDistance(table: Uint16Array, a: number, b: number, { start, bins }: Histogram): number {
  const first = a * FEATURE_COUNT + start;
  const second = b * FEATURE_COUNT + start;
  let sum = 0;
  for (let bin = 0; bin < bins; bin++) sum += Math.abs(table[first + bin] - table[second + bin]);
  return Math.min(2, sum / WHOLE_SHARE);
}

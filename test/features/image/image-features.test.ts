import { expect, test } from "vitest";
import { colorHistogram } from "../../../server/features/image/color.js";
import {
  HISTOGRAMS,
  histogramDistance,
  IMAGE_SIDE,
  imageFeatures,
} from "../../../server/features/image/image-features.js";
import { textureHistogram } from "../../../server/features/image/texture.js";

const draw = (side: number, pixel: (x: number, y: number) => number[]) =>
  Uint8Array.from([...new Array(side * side).keys()].flatMap((at) => pixel(at % side, Math.floor(at / side))));
const used = (shares: Float64Array) => Object.fromEntries([...shares.entries()].filter(([, share]) => share > 0));

test.each([
  ["red", [255, 0, 0], 8],
  ["green, at 120°", [0, 255, 0], 6 * 9 + 8],
  ["dark blue, at 240°", [0, 0, 60], 12 * 9 + 6],
  ["pale rose, at 350°", [240, 180, 190], 17 * 9 + 2],
  ["nearly black", [20, 0, 0], 162],
  ["nearly grey", [150, 145, 140], 164],
  ["white", [255, 255, 255], 165],
])("%s has its colour bin", (_, rgb, bin) => {
  expect(used(colorHistogram(Uint8Array.from(rgb)))).toEqual({ [bin]: 1 });
});

test.each([
  ["a flat image", () => 0, { 0: 1 }],
  ["fine upright stripes", (x) => x & 1, { 1: 1 }],
  ["fine level stripes", (_, y) => y & 1, { 2: 1 }],
  ["a fine chequerboard", (x, y) => (x ^ y) & 1, { 4: 1 }],
  ["stripes two wide", (x) => (x >> 1) & 1, { 8: 1 }],
  ["level stripes four high", (_, y) => (y >> 2) & 1, { 128: 1 }],
  ["fine stripes on the left half, which is so the lighter", (x) => (x < 4 ? x & 1 : 0), { 64: 0.5, 65: 0.5 }],
])("%s has its texture bins", (_, isWhite: any, bins) => {
  const pixels = draw(8, (x, y) => new Array(3).fill(255 * isWhite(x, y)));
  expect(used(textureHistogram(pixels, 8))).toEqual(bins);
});

test("L1 distance is twice the share of pixels that differ", () => {
  const withBlue = (columns: number) =>
    imageFeatures(draw(IMAGE_SIDE, (x) => (x < columns ? [0, 0, 255] : [255, 0, 0])));
  const table = Uint16Array.from([0, IMAGE_SIDE / 4, IMAGE_SIDE].flatMap((columns) => [...withBlue(columns)]));
  expect(histogramDistance(table, 0, 1, HISTOGRAMS.color)).toBeCloseTo(0.5, 4);
  expect(histogramDistance(table, 0, 2, HISTOGRAMS.color)).toBe(2);
  expect(histogramDistance(table, 0, 2, HISTOGRAMS.texture)).toBe(0);
});

import { mixBits } from "../../core/hash.js";

const BINS = 64;
const WINDOW = 12;
const BASE = 0x01000193;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
export const EMPTY_BIN = ".";

/**
 * One character for each of 64 bins, taken from the least hash that falls in the bin. It hashes runs of characters,
 * not words, so that it serves every script. (Li, Owen and Zhang, "One Permutation Hashing", 2012.)
 */
export function sketchOf(text: string): string {
  const least = new Int32Array(BINS).fill(-1);
  let power = 1;
  let rolling = 0;
  for (let index = 0; index < text.length; index++) {
    rolling = (Math.imul(rolling, BASE) + text.charCodeAt(index)) | 0;
    if (index < WINDOW) power = Math.imul(power, BASE);
    else rolling = (rolling - Math.imul(power, text.charCodeAt(index - WINDOW))) | 0;
    const hash = mixBits(rolling);
    const bin = hash & (BINS - 1);
    if (least[bin] < 0 || hash >>> 6 < least[bin]) least[bin] = hash >>> 6;
  }
  return Array.from(least, (value) => (value < 0 ? EMPTY_BIN : DIGITS[value & 63])).join("");
}

/** Estimates the share of their text that two pages have in common (the Jaccard index). */
export function resemblance(a = "", b = ""): number {
  let used = 0;
  let equal = 0;
  for (let bin = 0; bin < a.length; bin++) {
    if (a[bin] === EMPTY_BIN && b[bin] === EMPTY_BIN) continue;
    used++;
    if (a[bin] === b[bin]) equal++;
  }
  return used === 0 ? 0 : equal / used;
}

import { mixBits } from "./hash.js";

/** A source of numbers in [0, 1), as `Math.random` is. */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  let state = mixBits(seed);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (mixBits(state) >>> 0) / 2 ** 32;
  };
}

export function randomBelow(bound: number, random: Random): number {
  return Math.floor(random() * bound);
}

export function randomNormal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Shuffles in place. */
export function shuffle<List extends { length: number; [index: number]: unknown }>(list: List, random: Random): List {
  for (let last = list.length - 1; last > 0; last--) {
    const other = randomBelow(last + 1, random);
    [list[last], list[other]] = [list[other], list[last]];
  }
  return list;
}

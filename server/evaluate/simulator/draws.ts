import { bisect } from "../../core/arrays.js";
import { mixBits } from "../../core/hash.js";
import { type Random, seededRandom } from "../../core/random.js";

/** A stream of its own for one thing, such as a page, so that it can be made again without keeping it. */
export function randomFor(seed: number, kind: number, number: number): Random {
  return seededRandom(mixBits(mixBits(seed) + kind) + number);
}

/** A number below `bound`, where n is drawn about as 1 / (n + 1): Zipf's law. */
export function zipf(bound: number, random: Random): number {
  return Math.floor((bound + 1) ** random()) - 1;
}

/** Draws items in proportion to their weights. */
export function weighted(items: readonly number[], weightOf: (item: number) => number): (random: Random) => number {
  let total = 0;
  const sums = Float64Array.from(items, (item) => {
    total += weightOf(item);
    return total;
  });
  return (random) => {
    const mark = random() * total;
    return items[bisect(items.length - 1, (place) => sums[place] > mark)];
  };
}

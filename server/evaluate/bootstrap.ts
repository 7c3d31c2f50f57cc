import { append } from "../core/groups.js";
import { meanOf } from "../core/numbers.js";
import { type Random, randomBelow } from "../core/random.js";

/** A figure, with its 95% interval where there are units enough to tell one. */
export interface Estimate {
  value: number;
  low?: number;
  high?: number;
}

export type Bootstrap = ReturnType<typeof createBootstrap>;

const RESAMPLES = 1000;
/** With fewer independent units, a percentile interval is far too narrow. */
export const LEAST_UNITS = 20;

/**
 * Resamples units, such as visits, since the cases within one are not independent. Every figure is taken from the same
 * draws, so the mean of two methods' differences is a paired comparison.
 *
 * @param unitKeys For each case, what unit it belongs to.
 */
export function createBootstrap(unitKeys: readonly unknown[], random: Random) {
  const numbers = new Map([...new Set(unitKeys)].map((key, number) => [key, number]));
  const unitOf = unitKeys.map((key) => numbers.get(key) as number);
  const units = numbers.size;
  const draws = Array.from({ length: RESAMPLES }, () => {
    const copies = new Uint8Array(units);
    for (let draw = 0; draw < units; draw++) copies[randomBelow(units, random)]++;
    return copies;
  });

  /** Leaves out the cases whose value is NaN, and is NaN if all are. */
  function mean(values: ArrayLike<number>): Estimate {
    const sums = new Float64Array(units);
    const counts = new Float64Array(units);
    for (let index = 0; index < values.length; index++) {
      if (Number.isNaN(values[index])) continue;
      sums[unitOf[index]] += values[index];
      counts[unitOf[index]]++;
    }
    const present = Int32Array.from(counts.keys()).filter((unit) => counts[unit] > 0);
    function ratio(copies: Uint8Array): number {
      let sum = 0;
      let count = 0;
      for (let place = 0; place < present.length; place++) {
        const unit = present[place];
        sum += copies[unit] * sums[unit];
        count += copies[unit] * counts[unit];
      }
      return sum / count;
    }
    const value = ratio(new Uint8Array(units).fill(1));
    return present.length < LEAST_UNITS ? { value } : { value, ...middleOf(draws.map(ratio)) };
  }

  /** How many different things the cases hold between them. */
  function distinct(things: readonly (readonly number[])[]): Estimate {
    const holders = new Map<number, number[]>();
    for (const [index, held] of things.entries()) {
      for (const thing of held) append(holders, thing, unitOf[index]);
    }
    const value = holders.size;
    if (units < LEAST_UNITS) return { value };
    const lists = [...holders.values()];
    const counts = draws.map((copies) =>
      lists.reduce((sum, list) => sum + Number(list.some((unit) => copies[unit])), 0),
    );
    // A resample lacks a third of the units and so always holds fewer things. Only its spread is of use.
    const shift = value - meanOf(counts);
    return { value, ...middleOf(counts.map((count) => count + shift)) };
  }

  return { units, mean, distinct };
}

function middleOf(resampled: number[]): { low: number; high: number } {
  const sorted = Float64Array.from(resampled.filter((value) => !Number.isNaN(value))).sort();
  const tail = Math.floor(0.025 * sorted.length);
  return { low: sorted[tail], high: sorted[sorted.length - 1 - tail] };
}

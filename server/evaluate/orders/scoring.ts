import { meanOf, sumOf } from "../../core/numbers.js";

/** How well an algorithm's order of one list agrees with a person's. */
export interface Agreement {
  /** Order points, and whether they are 2 or more. Both are NaN unless the list has three items. */
  points: number;
  accuracy: number;
  tau: number;
  ndcg: number;
}

/** The orders of three items, each as the items in first, second and third place. */
const ORDERS_OF_THREE = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
];
const ACCURATE_POINTS = 2;

/**
 * Each figure is the mean over all the ways to break ties, so equal scores earn exactly what a random order does.
 *
 * @param ranks The person's, where lower is better. Not all are equal.
 * @param scores The algorithm's for the same items, where higher is better. NaN, for no opinion, comes last.
 */
export function agreement(ranks: readonly number[], scores: readonly number[]): Agreement {
  const liking = ranks.map((rank) => -rank);
  const merit = scores.map((score) => (Number.isNaN(score) ? Number.NEGATIVE_INFINITY : score));
  const outcomes =
    ranks.length === 3
      ? ordersBy(liking).flatMap((theirs) => ordersBy(merit).map((ours) => orderPoints(theirs, ours)))
      : [];
  const gains = liking.map((own) => liking.filter((other) => other < own).length);
  return {
    points: meanOf(outcomes),
    accuracy: outcomes.filter((points) => points >= ACCURATE_POINTS).length / outcomes.length,
    tau: kendallTau(liking, merit),
    ndcg: discountedGain(gains, merit) / discountedGain(gains, gains),
  };
}

/** Alves and Filgueiras, section 7.2. Of three items, all, one or none are in place. */
function orderPoints(theirs: readonly number[], ours: readonly number[]): number {
  const [first, second, third] = theirs.map((item, place) => item === ours[place]);
  if (first && third) return 6;
  if (first || third) return 2;
  return second ? 1 : 0;
}

function ordersBy(values: readonly number[]): number[][] {
  return ORDERS_OF_THREE.filter(([a, b, c]) => values[a] >= values[b] && values[b] >= values[c]);
}

/** Over the pairs that the person told apart. */
function kendallTau(liking: readonly number[], merit: readonly number[]): number {
  let balance = 0;
  let pairs = 0;
  for (const better of liking.keys()) {
    for (const worse of liking.keys()) {
      if (liking[better] <= liking[worse]) continue;
      pairs++;
      balance += Number(merit[better] > merit[worse]) - Number(merit[better] < merit[worse]);
    }
  }
  return balance / pairs;
}

/** Items that tie share the discounts of the places that they fill. */
function discountedGain(gains: readonly number[], merit: readonly number[]): number {
  const descending = merit.toSorted((a, b) => Number(a < b) - Number(a > b));
  return sumOf(
    gains.map((gain, item) => {
      const [first, last] = [descending.indexOf(merit[item]), descending.lastIndexOf(merit[item])];
      let discounts = 0;
      for (let place = first; place <= last; place++) discounts += 1 / Math.log2(place + 2);
      return (gain * discounts) / (last - first + 1);
    }),
  );
}

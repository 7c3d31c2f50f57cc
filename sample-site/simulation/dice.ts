import { createHash } from "node:crypto";

/** Random choices that follow from a name alone, so that a simulated day or person is the same on every run. */
export interface Dice {
  between(low: number, high: number): number;
  chance(probability: number): boolean;
  pick<Item>(items: readonly Item[], weightOf?: (item: Item) => number): Item;
}

export function diceFor(name: string): Dice {
  let rolls = 0;
  const roll = () => createHash("sha256").update(`${name} ${rolls++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    between: (low, high) => low + roll() * (high - low),
    chance: (probability) => roll() < probability,
    pick(items, weightOf = () => 1) {
      let total = 0;
      const bounds = items.map((item) => (total += weightOf(item)));
      const drawn = roll() * total;
      return items[bounds.findIndex((bound) => drawn < bound)];
    },
  };
}

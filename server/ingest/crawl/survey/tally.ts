import { hashText } from "../../../core/hash.js";

/** Counts combinations of names, without keeping them. */
export function createTally() {
  const counts = new Map<number, number>();
  const keyOf = (names: (string | undefined)[]) => hashText(names.join("\n"));
  return {
    add(...names: (string | undefined)[]): void {
      const key = keyOf(names);
      counts.set(key, (counts.get(key) ?? 0) + 1);
    },
    count: (...names: (string | undefined)[]): number => counts.get(keyOf(names)) ?? 0,
  };
}

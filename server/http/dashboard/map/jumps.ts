import { type Content, categoryId } from "../../../core/content.js";
import { rowOf } from "../../../core/sparse-rows.js";
import { linkedId } from "../../../network/expand-selectors.js";
import type { Network } from "../../../network/network.js";

/** Each jump once, from the content, since the network may be an edit behind. */
export function jumpsIn({ categories }: Content): Map<string, { from: string; to: string; length: number }> {
  return new Map(
    categories.flatMap(({ id, jumps = [] }) =>
      jumps.map((link) => {
        const jump = { from: categoryId(id), to: linkedId(link), length: typeof link === "string" ? 1 : link.length };
        return [jumpKey(jump.from, jump.to), jump] as const;
      }),
    ),
  );
}

export function jumpKey(first: string, second: string): string {
  return [first, second].sort().join("\n");
}

/** The category and all that it lies under, the nearest first. */
export function ancestryOf(network: Network, category: number | undefined): number[] {
  const found = new Set(category === undefined ? [] : [category]);
  for (const each of found) for (const parent of rowOf(network.parents, each)) found.add(parent);
  return [...found];
}

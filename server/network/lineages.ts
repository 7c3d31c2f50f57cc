import { packWeightedRows, rowOf, type SparseRows, type WeightedRows } from "../core/sparse-rows.js";

/** Further up, a category says next to nothing about the page. */
export const MAX_LINEAGE_STEPS = 4;

export function buildLineages(memberships: SparseRows, parents: SparseRows): WeightedRows {
  const lineages = Array.from({ length: memberships.offsets.length - 1 }, (_, page) => {
    const categories = Array.from(rowOf(memberships, page));
    const steps = categories.map(() => 0);
    for (let place = 0; place < categories.length && steps[place] < MAX_LINEAGE_STEPS; place++) {
      for (const parent of rowOf(parents, categories[place])) {
        if (categories.includes(parent)) continue;
        categories.push(parent);
        steps.push(steps[place] + 1);
      }
    }
    return { categories, steps };
  });
  return packWeightedRows(
    lineages.map(({ categories }) => categories),
    (page, _, place) => lineages[page].steps[place],
  );
}

import type { PageId } from "../../core/page.js";
import type { WeightedRows } from "../../core/sparse-rows.js";

export type Cosine = (page: PageId, other: PageId) => number;

/** The first page stays spread over a dense array between calls, so one page against many costs one pass over each. */
export function createCosine({ offsets, columns, weights }: WeightedRows, dimensions: number): Cosine {
  const size = offsets.length - 1;
  const dense = new Float32Array(dimensions);
  let spread = -1;

  function spreadOut(page: PageId): void {
    if (spread >= 0) for (let entry = offsets[spread]; entry < offsets[spread + 1]; entry++) dense[columns[entry]] = 0;
    for (let entry = offsets[page]; entry < offsets[page + 1]; entry++) dense[columns[entry]] = weights[entry];
    spread = page;
  }

  return (page, other) => {
    if (!(page >= 0 && page < size && other >= 0 && other < size)) return 0;
    if (page !== spread) spreadOut(page);
    let sum = 0;
    const end = offsets[other + 1];
    for (let entry = offsets[other]; entry < end; entry++) sum += dense[columns[entry]] * weights[entry];
    return Math.min(sum, 1);
  };
}

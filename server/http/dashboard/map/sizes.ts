import type { Model } from "../../../model/model.js";
import { perModel } from "../per-model.js";
import { inSlices } from "../slices.js";

/** For each category the pages that may be recommended in it and below it, and the categories, largest first. */
export const categorySizes = perModel(async ({ catalogue, network }: Model) => {
  const { offsets, columns } = network.lineages;
  const sizes = new Int32Array(network.categoryCount);
  await inSlices(offsets.length - 1, (page) => {
    if (!catalogue.isEligible(page)) return;
    for (let entry = offsets[page]; entry < offsets[page + 1]; entry++) sizes[columns[entry]]++;
  });
  const largestFirst = Int32Array.from(sizes.keys()).sort((a, b) => sizes[b] - sizes[a] || a - b);
  return { sizes, largestFirst };
});

import type { SparseRows } from "../../core/sparse-rows.js";
import { ENTRY } from "../traffic/pairs.js";
import { STEPS, type TrafficData } from "../traffic/traffic-data.js";

const ROUNDS = 4;
/** A page starts as if it had been chosen this often, and had been expected to. */
const PRIOR_CHOICES = 1.5;

/**
 * Each page's strength in a choice among links, after ChoiceRank (Maystre and Grossglauser, 2017). Views favour pages
 * that many link to; this tells which links are taken when they are offered, also on pages that nobody has left yet.
 */
export function fitLinkAppeal({ steps, pageCount }: TrafficData, { offsets, columns }: SparseRows): Float32Array {
  if (columns.length === 0) return new Float32Array(0);
  const size = offsets.length - 1;
  const chosen = new Float32Array(size);
  const choices = new Float32Array(size);
  const linkedFrom = new Int32Array(size).fill(-1);
  for (let page = 0; page < Math.min(size, pageCount); page++) {
    for (let link = offsets[page]; link < offsets[page + 1]; link++) linkedFrom[columns[link]] = page;
    for (let entry = steps.start[page]; entry < steps.start[page] + steps.length[page]; entry += ENTRY) {
      const next = steps.cells[entry] | 0;
      if (linkedFrom[next] !== page) continue;
      chosen[next] += steps.cells[entry + STEPS.all];
      choices[page] += steps.cells[entry + STEPS.all];
    }
  }
  const appeal = new Float32Array(size).fill(1);
  for (let round = 0; round < ROUNDS; round++) {
    const offered = new Float32Array(size);
    for (let page = 0; page < size; page++) {
      if (choices[page] === 0) continue;
      let total = 0;
      for (let link = offsets[page]; link < offsets[page + 1]; link++) total += appeal[columns[link]];
      for (let link = offsets[page]; link < offsets[page + 1]; link++) offered[columns[link]] += choices[page] / total;
    }
    for (let page = 0; page < size; page++)
      appeal[page] = (chosen[page] + PRIOR_CHOICES) / (offered[page] + PRIOR_CHOICES);
  }
  return appeal;
}

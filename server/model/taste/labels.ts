import { packRows, rowOf, type SparseRows } from "../../core/sparse-rows.js";
import type { Network } from "../../network/network.js";
import type { Catalogue } from "../catalogue/catalogue.js";
import type { FeatureGroup } from "./auto/feature-space.js";

/** What editors say of the pages, as vectors of length 1. */
export interface LabelGroups {
  categories: FeatureGroup;
  /** A group for each of the commonest facets, so that one visitor can go by artist and another by period. */
  facets: FeatureGroup[];
}

const MAX_FACETS = 8;
const PARENT_WEIGHT = 0.5;

export function buildLabels(catalogue: Catalogue, network: Network): LabelGroups {
  return { categories: categoryGroup(catalogue.size, network), facets: facetGroups(catalogue) };
}

function categoryGroup(pageCount: number, network: Network): FeatureGroup {
  const offsets = new Uint32Array(pageCount + 1);
  const columns: number[] = [];
  const weights: number[] = [];
  for (let page = 0; page < pageCount; page++) {
    const own = network.categoriesOf(page);
    for (const category of own) columns.push(category);
    for (const category of own) {
      for (const parent of rowOf(network.parents, category)) {
        if (!columns.includes(parent, offsets[page])) columns.push(parent);
      }
    }
    const count = columns.length - offsets[page];
    const length = Math.sqrt(own.length + (count - own.length) * PARENT_WEIGHT ** 2);
    for (let place = 0; place < count; place++) weights.push((place < own.length ? 1 : PARENT_WEIGHT) / length);
    offsets[page + 1] = columns.length;
  }
  const rows = { offsets, columns: Int32Array.from(columns), weights: Float32Array.from(weights) };
  return { name: "categories", width: network.categoryCount, rows };
}

function facetGroups(catalogue: Catalogue): FeatureGroup[] {
  const facets = new Map<string, { values: Map<string, number[]>; rows: number[][]; count: number }>();
  for (let page = 0; page < catalogue.size; page++) {
    for (const [name, value] of Object.entries(catalogue.facets(page))) {
      const facet = facets.get(name) ?? { values: new Map<string, number[]>(), rows: [], count: 0 };
      const row = facet.values.get(value) ?? [facet.values.size];
      facet.values.set(value, row);
      facet.rows[page] = row;
      facet.count++;
      facets.set(name, facet);
    }
  }
  return [...facets]
    .filter(([, { values, count }]) => values.size < count)
    .sort(([, a], [, b]) => b.count - a.count)
    .slice(0, MAX_FACETS)
    .map(([name, { values, rows }]) => ({ name: `facet:${name}`, width: values.size, rows: ofOnes(packRows(rows)) }));
}

function ofOnes(rows: SparseRows): FeatureGroup["rows"] {
  return { ...rows, weights: new Float32Array(rows.columns.length).fill(1) };
}

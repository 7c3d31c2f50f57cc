import type { Catalogue } from "../catalogue/catalogue.js";
import type { FeatureGroup } from "./auto/feature-space.js";
import type { LabelGroups } from "./labels.js";
import type { Looks } from "./looks.js";

/** All that is known of the pages before anyone rates them. */
export interface PageFeatures {
  pageCount: number;
  text: FeatureGroup;
  labels: LabelGroups;
  looks: Looks;
}

/** The text vectors stay in the catalogue. Nothing that is stored refers to their terms, so any catalogue will do. */
export function pageFeatures(catalogue: Catalogue, { labels, looks }: Pick<PageFeatures, "labels" | "looks">) {
  const text = { name: "text", width: catalogue.text.dimensions, rows: catalogue.text.vectors };
  return { pageCount: catalogue.size, text, labels, looks };
}

export function contentGroups({ text, labels, looks }: PageFeatures): FeatureGroup[] {
  return [labels.categories, ...labels.facets, looks.color, looks.texture, text].filter(
    ({ rows }) => rows.columns.length > 0,
  );
}

import type { Random } from "../../../core/random.js";
import { rowLength, rowOf, type WeightedRows } from "../../../core/sparse-rows.js";
import { principalAxes } from "../algebra/principal-axes.js";
import { denseRows, meanOf, multiply } from "../algebra/vectors.js";
import type { FeatureGroup } from "./feature-space.js";

const AUDIENCE_AXES = 24;

/** Who rated a page, whatever they said of it. Pages that the same people chose lie close together. */
export function audienceGroup(byVisitor: WeightedRows, byPage: WeightedRows, random: Random): FeatureGroup {
  const pageCount = byPage.offsets.length - 1;
  const weights = new Float32Array(byPage.columns.length);
  for (let page = 0; page < pageCount; page++) {
    // Someone who rates everything says little by rating this.
    const votes = Array.from(rowOf(byPage, page), (visitor) => 1 / rowLength(byVisitor, visitor));
    const total = meanOf(votes) * votes.length;
    for (const [place, vote] of votes.entries()) weights[byPage.offsets[page] + place] = Math.sqrt(vote / total);
  }
  const raters = { ...byPage, weights };
  const axes = principalAxes(raters, byVisitor.offsets.length - 1, AUDIENCE_AXES, random);
  const coordinates = axes.map((axis) => multiply(raters, axis));
  const rows = denseRows(pageCount, axes.length, (page) => {
    const point = coordinates.map((along) => along[page]);
    const length = Math.hypot(...point);
    return length > 0 ? point.map((value) => value / length) : undefined;
  });
  return { name: "audience", width: axes.length, rows };
}

/** How often a page was rated. One without ratings may just be new, so it counts as typical and not as shunned. */
export function popularityGroup(byPage: WeightedRows): FeatureGroup {
  const counts = Array.from({ length: byPage.offsets.length - 1 }, (_, page) => rowLength(byPage, page));
  const typical = meanOf(counts.filter(Boolean).map(Math.log1p));
  const centre = meanOf(counts.map((count) => count * Math.log1p(count))) / meanOf(counts);
  const rows = denseRows(counts.length, 1, (page) => [(Math.log1p(counts[page]) || typical) - centre]);
  return { name: "popularity", width: 1, rows };
}

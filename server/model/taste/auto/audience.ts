import { sumOf } from "../../../core/numbers.js";
import type { Random } from "../../../core/random.js";
import { rowLength, rowOf, type WeightedRows } from "../../../core/sparse-rows.js";
import { principalAxes } from "../algebra/principal-axes.js";
import { solveRidge } from "../algebra/ridge.js";
import { denseRows, dot, multiply, multiplyTransposed } from "../algebra/vectors.js";
import type { FeatureGroup, FeatureSpace } from "./feature-space.js";

const AUDIENCE_AXES = 24;
const GUESS_STEPS = 5;
const GUESS_VARIANCE = 0.02;

/**
 * How many rated a page and who, whatever they said of it: pages that the same people chose lie close together.
 * A page without ratings may just be new, so it gets the popularity and audience that its content suggests.
 */
export function choiceGroups(
  byVisitor: WeightedRows,
  byPage: WeightedRows,
  content: FeatureSpace,
  random: Random,
): FeatureGroup[] {
  const counts = Float64Array.from({ length: byPage.offsets.length - 1 }, (_, page) => rowLength(byPage, page));
  const complete = createCompleter(counts, content);
  const groupOf = (name: string, columns: Float64Array[]) => ({
    name,
    width: columns.length,
    rows: denseRows(counts.length, columns.length, (page) => columns.map((column) => column[page])),
  });
  return [
    groupOf("popularity", [complete(counts.map(Math.log1p))]),
    groupOf("audience", audienceCoordinates(byVisitor, byPage, random).map(complete)),
  ];
}

/** For each axis, every page's place along it. A rated page lies at distance 1 from the origin. */
function audienceCoordinates(byVisitor: WeightedRows, byPage: WeightedRows, random: Random): Float64Array[] {
  const pageCount = byPage.offsets.length - 1;
  const weights = new Float32Array(byPage.columns.length);
  for (let page = 0; page < pageCount; page++) {
    // Someone who rates everything says little by rating this.
    const votes = Array.from(rowOf(byPage, page), (visitor) => 1 / rowLength(byVisitor, visitor));
    const total = sumOf(votes);
    for (const [place, vote] of votes.entries()) weights[byPage.offsets[page] + place] = Math.sqrt(vote / total);
  }
  const raters = { ...byPage, weights };
  const axes = principalAxes(raters, byVisitor.offsets.length - 1, AUDIENCE_AXES, random);
  const coordinates = axes.map((axis) => multiply(raters, axis));
  for (let page = 0; page < pageCount; page++) {
    const length = Math.hypot(...coordinates.map((along) => along[page])) || 1;
    for (const along of coordinates) along[page] /= length;
  }
  return coordinates;
}

/** Centres a number that rated pages have, and guesses it for the others by regression on their content. */
function createCompleter(counts: Float64Array, content: FeatureSpace): (values: Float64Array) => Float64Array {
  const pages = Int32Array.from(counts.keys());
  const rated = pages.filter((page) => counts[page] > 0);
  const unrated = pages.filter((page) => counts[page] === 0);
  const { rows, features } = content.design(rated);
  const precisions = Float64Array.from(rated, (page) => counts[page]);
  const ridge = { rows, precisions, variances: new Float64Array(features.length).fill(GUESS_VARIANCE) };
  const total = sumOf(counts);
  return (values) => {
    const centre = dot(counts, values) / total;
    const centred = values.map((value) => value - centre);
    if (unrated.length === 0) return centred;
    const evidence = precisions.map((precision, row) => precision * centred[rated[row]]);
    const weights = solveRidge(ridge, multiplyTransposed(rows, evidence, features.length), GUESS_STEPS);
    for (const [row, guess] of content.score(features, weights, unrated).entries()) centred[unrated[row]] = guess;
    return centred;
  };
}

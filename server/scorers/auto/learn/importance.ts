import { sumOf } from "../../../core/numbers.js";
import { traceForest } from "../../../model/ranker/forest.js";
import type { Formula, RankerReport } from "../../../model/ranker/ranker.js";
import type { Feature } from "../features.js";
import { scoreBlock } from "../formula.js";
import { LEVEL } from "../sheet.js";
import { SHORTLIST } from "../survey.js";
import type { Examples } from "./examples.js";

const SAMPLED_EXAMPLES = 300;

/** How far each feature moves candidates' scores from the mean of their shortlist, as a share of all such moves. */
export function importanceOf(
  formula: Formula,
  examples: Examples,
  chosen: readonly number[],
  features: readonly Feature[],
): RankerReport["importance"] {
  const { levels, width, sizes } = examples;
  const moves = new Float64Array(width);
  for (const example of chosen.slice(-SAMPLED_EXAMPLES)) {
    const leaves = scoreBlock(formula, examples, example, new Float64Array(SHORTLIST));
    const credits = Array.from({ length: sizes[example] }, (_, place) => {
      const own = example * width * SHORTLIST + place;
      const credit = formula.weights.map((weight, feature) => weight * LEVEL * levels[own + feature * SHORTLIST]);
      traceForest(formula.forest, leaves, place, credit);
      return credit;
    });
    for (let feature = 0; feature < width; feature++) {
      const mean = credits.reduce((sum, credit) => sum + credit[feature], 0) / credits.length;
      for (const credit of credits) moves[feature] += Math.abs(credit[feature] - mean);
    }
  }
  const total = sumOf(moves);
  return features
    .map(({ name }, feature) => ({ name, share: moves[feature] / total }))
    .filter(({ share }) => share > 1e-6)
    .sort((a, b) => b.share - a.share);
}

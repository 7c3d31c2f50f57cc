import type { Formula, RankerReport } from "../../../model/ranker/ranker.js";
import { scoreBlock } from "../formula.js";
import { SHORTLIST } from "../survey.js";
import { type Examples, rankOf } from "./examples.js";

/** A contestant's rank of the next page in each lesson, and 0 in those that it was not asked. */
export interface Entry {
  name: string;
  ranks: Float32Array;
}

const BOX = 5;
/** With fewer steps in common, a comparison says nothing. */
const LEAST_STEPS = 30;

export function ranksBy(formula: Formula, examples: Examples, first: number): Float32Array {
  const ranks = new Float32Array(examples.count);
  const scores = new Float64Array(SHORTLIST);
  for (let example = first; example < examples.count; example++) {
    scoreBlock(formula, examples, example, scores);
    ranks[example] = rankOf(scores, examples.sizes[example], examples.targets[example]);
  }
  return ranks;
}

/** Whether a challenger's reciprocal ranks are higher, by `margin` standard errors, on the steps that both were asked. */
export function beats(challenger: Entry, holder: Entry, margin: number): boolean {
  let [steps, sum, squares] = [0, 0, 0];
  for (const [lesson, rank] of challenger.ranks.entries()) {
    if (rank === 0 || holder.ranks[lesson] === 0) continue;
    const lead = reciprocal(rank) - reciprocal(holder.ranks[lesson]);
    steps++;
    sum += lead;
    squares += lead * lead;
  }
  return steps >= LEAST_STEPS && sum > margin * Math.sqrt(Math.max(0, squares - (sum * sum) / steps));
}

export function standings(entries: readonly Entry[]): RankerReport["contest"] {
  return entries
    .map(({ name, ranks }) => {
      const asked = ranks.filter((rank) => rank > 0);
      const meanOf = (gain: (rank: number) => number) =>
        asked.reduce((sum, rank) => sum + gain(rank), 0) / asked.length;
      return { name, hitRate: meanOf((rank) => (rank <= BOX ? 1 : 0)), mrr: meanOf(reciprocal), steps: asked.length };
    })
    .filter(({ steps }) => steps > 0)
    .sort((a, b) => b.mrr - a.mrr);
}

/** Cut off at the shortlist's length, beyond which a formula's ranks are not known. */
function reciprocal(rank: number): number {
  return rank <= SHORTLIST ? 1 / rank : 0;
}

import { clamp } from "../../core/numbers.js";
import { rowLength, type WeightedRows } from "../../core/sparse-rows.js";
import type { Protocol } from "./report.js";

/** The paper's, then ever looser ones. */
const RULES = [
  { moreThan: 40, hidden: 10, corridorLength: 3 },
  { moreThan: 20, hidden: 5, corridorLength: 2 },
  { moreThan: 8, hidden: 3, corridorLength: 1 },
  { moreThan: 3, hidden: 2, corridorLength: 1 },
];
const ENOUGH_VISITORS = 20;
// These keep a run to about a minute, until a single training takes longer than that.
const RATINGS_IN_ALL_SPLITS = 400_000;
const MAX_SPLITS = 10;
const VISITORS_TIMES_RATINGS = 100_000_000;
const VISITORS = { least: 100, most: 1000 };

/** The strictest rule that enough visitors meet, else the one that hides most; nothing if nobody meets any. */
export function chooseProtocol(ratings: WeightedRows): { protocol: Protocol; notes: string[] } | undefined {
  const counts = Array.from({ length: ratings.offsets.length - 1 }, (_, row) => rowLength(ratings, row));
  const rules = RULES.map((rule) => ({ ...rule, visitors: counts.filter((count) => count > rule.moreThan).length }));
  const rule =
    rules.find(({ visitors }) => visitors >= ENOUGH_VISITORS) ??
    rules.toSorted((a, b) => b.visitors * b.hidden - a.visitors * a.hidden)[0];
  if (rule.visitors === 0) return undefined;
  const notes = [];
  if (rule !== rules[0]) {
    notes.push(
      `Too few visitors have more than ${RULES[0].moreThan} ratings for the paper's protocol, so ${rule.hidden} ratings were set aside from each with more than ${rule.moreThan}.`,
    );
  }
  if (rule.visitors < ENOUGH_VISITORS) {
    notes.push(
      `Fewer than ${ENOUGH_VISITORS} visitors took part, so differences between predictors may well be chance.`,
    );
  }
  const total = ratings.columns.length;
  const maxVisitors = clamp(Math.floor(VISITORS_TIMES_RATINGS / total), VISITORS.least, VISITORS.most);
  const splits = clamp(Math.floor(RATINGS_IN_ALL_SPLITS / total), 1, MAX_SPLITS);
  return { protocol: { ...rule, visitors: Math.min(rule.visitors, maxVisitors), splits }, notes };
}

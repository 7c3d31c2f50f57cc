import { COUNT, countOf, fadeOfCount } from "../model/traffic/page-counts.js";
import { leadingPages } from "./leaders.js";
import type { Scorer } from "./scorer.js";

/** The last hour decides on a busy site. The longer spans decide where an hour brings few views. */
const SPANS = [
  { name: "views in the last hour", count: COUNT.hour, weight: 1 },
  { name: "views in the last day", count: COUNT.day, weight: 0.05 },
  { name: "views in the last month", count: COUNT.month, weight: 0.002 },
];
const COUNTS = SPANS.map(({ count }) => count);

/** Views that fade with their age, counted back from the newest view. */
export const trending: Scorer = ({ traffic: { data } }, _situation, allows) => {
  const fades = COUNTS.map((count) => fadeOfCount(data.counts, count));
  const viewsIn = (span: number, page: number) => countOf(data.counts, page, COUNTS[span]) * fades[span];
  const scoreOf = (page: number) =>
    SPANS.reduce((sum, { weight }, span) => sum + weight * viewsIn(span, page), 0) || Number.NaN;
  return {
    candidates: () => leadingPages(data, COUNTS, allows, scoreOf),
    score: (pages) => pages.map(scoreOf),
    reason: () => ({ kind: "trending" }),
    factors: (page) =>
      SPANS.map(({ name, weight }, span) => {
        const value = viewsIn(span, page);
        return { name, value, contribution: weight * value };
      }),
  };
};

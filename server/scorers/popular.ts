import { COUNT } from "../model/traffic/page-counts.js";
import { leadingPages } from "./leaders.js";
import type { Scorer } from "./scorer.js";

/** The most read pages of all time. */
export const popular: Scorer = ({ traffic }, _situation, allows) => {
  const scoreOf = (page: number) => traffic.views(page) || Number.NaN;
  return {
    candidates: () => leadingPages(traffic.data, [COUNT.views], allows, scoreOf),
    score: (pages) => pages.map(scoreOf),
    reason: () => ({ kind: "popular" }),
    factors: (page) => [{ name: "views", value: traffic.views(page) }],
  };
};

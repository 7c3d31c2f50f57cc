import { rowLength, rowOf } from "../core/sparse-rows.js";
import type { Scorer } from "./scorer.js";

/** Links, text and steps under fixed weights. */
export const auto: Scorer = ({ catalogue, traffic }, { page = catalogue.size }, allows) => {
  const links = rowOf(catalogue.links, page);
  const steps = new Map(traffic.steps(page).map((step) => [step.page, step.count]));
  const scoreOf = (other: number) =>
    (links.includes(other) ? 3 : 0) +
    0.3 * Math.log1p(rowLength(catalogue.backlinks, other)) +
    4 * catalogue.text.similarity(page, other) +
    Math.log1p(steps.get(other) ?? 0);
  return {
    candidates: () =>
      [...new Set([...steps.keys(), ...links, ...rowOf(catalogue.text.neighbours, page)])].filter(allows),
    score: (pages) => pages.map(scoreOf),
    reason: (other) => ({ kind: steps.has(other) ? "next-step" : links.includes(other) ? "linked" : "similar" }),
    factors: (other) => [{ name: "score", value: scoreOf(other) }],
  };
};

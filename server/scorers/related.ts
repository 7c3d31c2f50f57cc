import { rowOf } from "../core/sparse-rows.js";
import type { Scorer } from "./scorer.js";

/** What related-post tools do: the TF-IDF cosine of title and text to the current page. */
export const related: Scorer = ({ catalogue: { text } }, { page }, allows) => {
  const similarity = (other: number) => (page === undefined ? 0 : text.similarity(page, other));
  return {
    candidates: () => (page === undefined ? [] : Array.from(rowOf(text.neighbours, page)).filter(allows)),
    score: (pages) => pages.map((other) => similarity(other) || Number.NaN),
    reason: () => ({ kind: "similar" }),
    factors: (other) => [{ name: "text similarity", value: similarity(other) }],
  };
};

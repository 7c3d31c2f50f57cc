import type { Scorer } from "./scorer.js";
import { votesThenPopular } from "./with-popular.js";

/** A first-order Markov chain: the share of this page's readers who went on to each page. */
export const markov: Scorer = (model, { page }, allows) => {
  const steps = page === undefined ? [] : model.traffic.steps(page);
  const total = steps.reduce((sum, { count }) => sum + count, 0);
  const shares = new Map(steps.map((step) => [step.page, step.count / total]));
  return votesThenPopular(model, allows, {
    name: "share of steps from this page",
    reason: { kind: "next-step" },
    pages: [...shares.keys()],
    votesFor: (other) => shares.get(other) ?? 0,
  });
};

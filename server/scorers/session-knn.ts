import { LIMITS } from "../core/limits.js";
import type { Scorer } from "./scorer.js";
import { pollSimilarWalks, recentPages, VOTE, VOTE_KINDS } from "./similar-walks.js";
import { votesThenPopular } from "./with-popular.js";

/** The pages of the recent visits that are most like this one. */
export const sessionKnn: Scorer = (model, situation, allows) => {
  const { votes, rows, turnout, best } = pollSimilarWalks(model.traffic.data, recentPages(situation));
  return votesThenPopular(model, allows, {
    name: "share of similar visits",
    reason: { kind: "read-together" },
    pages: best(LIMITS.boxItems),
    votesFor: (page) => votes[rows[page] * VOTE_KINDS + VOTE.any] / turnout[VOTE.any] || 0,
  });
};

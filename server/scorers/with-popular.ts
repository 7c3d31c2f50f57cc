import type { PageId } from "../core/page.js";
import type { Reason } from "../core/reason.js";
import type { Model } from "../model/model.js";
import { COUNT, leadersOf } from "../model/traffic/page-counts.js";
import type { Opinion } from "./scorer.js";

const POPULAR_CANDIDATES = 20;
/** Far below any vote, so that views only break ties and order the pages that have none. */
const VIEW_WEIGHT = 1e-6;

/** The opinion of a method that votes for a few pages. The most read pages follow them. */
export function votesThenPopular(
  { traffic }: Model,
  allows: (page: PageId) => boolean,
  ballot: { name: string; reason: Reason; pages: readonly PageId[]; votesFor(page: PageId): number },
): Opinion {
  const { counts } = traffic.data;
  const scoreOf = (page: PageId) =>
    ballot.votesFor(page) + (VIEW_WEIGHT * traffic.views(page)) / counts.totals[COUNT.views] || Number.NaN;
  return {
    candidates() {
      const mostRead = leadersOf(counts, COUNT.views).subarray(0, POPULAR_CANDIDATES);
      return [...new Set([...ballot.pages, ...mostRead])].filter(allows);
    },
    score: (pages) => pages.map(scoreOf),
    reason: (page) => (ballot.votesFor(page) > 0 ? ballot.reason : { kind: "popular" }),
    factors: (page) => [
      { name: ballot.name, value: ballot.votesFor(page) },
      { name: "views", value: traffic.views(page) },
    ],
  };
}

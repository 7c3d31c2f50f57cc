import type { PageId } from "../../core/page.js";
import type { Model } from "../../model/model.js";
import { Profile } from "./profile.js";

/** Enough to know a reader's subjects, and few enough to read on every request. */
const LATEST_VIEWS = 30;

interface Interest {
  /** From -1 to 1; 0 is no evidence. */
  (page: PageId): number;
  /** The category to name as the reason. */
  category(page: PageId): number | undefined;
}

/** The mended BY profile as a feature for other rankers. It has no trigger, since they learn how far to trust it. */
export function interestOf(
  { traffic, network }: Pick<Model, "traffic" | "network">,
  visitor: string | undefined,
): Interest | undefined {
  const history = visitor === undefined ? [] : traffic.history(visitor, LATEST_VIEWS);
  if (history.length === 0) return undefined;
  const profile = new Profile(network, history, "by");
  return Object.assign((page: PageId) => 2 * profile.page(page) - 1, {
    category: (page: PageId) => profile.favouriteOf(page),
  });
}

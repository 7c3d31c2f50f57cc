import type { PageId } from "../../core/page.js";
import type { PastView } from "../../model/traffic/traffic.js";
import type { Network } from "../../network/network.js";
import { Profile } from "./profile.js";

/** Enough to know a reader's subjects, and few enough to read on every request. */
const LATEST_VIEWS = 30;

/**
 * The mended BY profile as a feature for other rankers: from -1 to 1, where 0 is no evidence. It has no trigger, since
 * they learn how far to trust it.
 *
 * @param history Oldest first.
 */
export function interestOf(network: Network, history: readonly PastView[]): ((page: PageId) => number) | undefined {
  if (history.length === 0) return undefined;
  const profile = new Profile(network, history.slice(-LATEST_VIEWS), "by");
  return (page) => 2 * profile.page(page) - 1;
}

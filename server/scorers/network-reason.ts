import type { PageId } from "../core/page.js";
import type { Reason } from "../core/reason.js";
import type { Network } from "../network/network.js";

/** What the network alone says for a candidate, if anything. */
export function networkReason(network: Network, page: PageId | undefined, candidate: PageId): Reason | undefined {
  if (page === undefined || !Number.isFinite(network.distance(page, candidate))) return undefined;
  const category = network.nearestCategory(page, candidate);
  if (category === undefined) return undefined;
  return { kind: network.categoriesOf(page).includes(category) ? "same-category" : "near-category", category };
}

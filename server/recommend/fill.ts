import type { PageId } from "../core/page.js";
import type { Reason } from "../core/reason.js";
import { rowLength, rowOf } from "../core/sparse-rows.js";
import { LEAST_SIMILARITY } from "../features/text/text-index.js";
import type { Model } from "../model/model.js";
import { networkReason } from "../scorers/network-reason.js";
import type { Gate } from "./gate.js";
import type { Query } from "./query.js";
import { shortlist } from "./shortlist.js";

/** Below this, calling a page much linked would claim too much. */
const LEAST_BACKLINKS = 5;

/** Where an algorithm runs out: the nearest pages by text, then by category, then every other. Pages may repeat. */
export function* fillPages({ catalogue, network }: Model, gate: Gate, { page, limit, now }: Query): Generator<PageId> {
  if (page !== undefined) {
    yield* rowOf(catalogue.text.neighbours, page);
    yield* network.nearest(page, 2 * limit, gate.allows);
  }
  yield* shortlist("most linked", catalogue.mostLinked, gate, network, gate.box.earliest(now));
}

export function fillReason({ catalogue, network }: Model, page: PageId | undefined, candidate: PageId): Reason {
  if (page !== undefined && catalogue.text.similarity(page, candidate) >= LEAST_SIMILARITY) return { kind: "similar" };
  const muchLinked = rowLength(catalogue.backlinks, candidate) >= LEAST_BACKLINKS;
  return networkReason(network, page, candidate) ?? { kind: muchLinked ? "much-linked" : "more" };
}

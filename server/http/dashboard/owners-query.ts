import { NO_BOX } from "../../core/experiment.js";
import type { BoxOrder } from "../../engine/boxes.js";
import type { Core } from "../../engine.js";
import type { Query } from "../../recommend/query.js";

/** A reader's query outside exploration and experiments. Where readers get no box, it asks for the default one. */
export function ownersQuery({ boxes }: Core, order: BoxOrder): Query {
  const query = boxes.queryOf({ ...order, forOwner: true });
  return query.algorithm === NO_BOX ? { ...query, algorithm: undefined } : query;
}

/** What readers get outside experiments. It is not the stored choice if that names a scorer that has been removed. */
export function servedAlgorithm({ boxes }: Core): string {
  return boxes.algorithmFor({ url: "", forOwner: true }) ?? "auto";
}

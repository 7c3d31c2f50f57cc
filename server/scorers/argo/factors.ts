// Alves and Filgueiras, "Comparative evaluation of personalization algorithms for content recommendation", section 4.
import type { PastView } from "../../model/traffic/traffic.js";
import { RELATION_BITS } from "../../network/viewpoint.js";
import type { ArgoOptions, Evidence } from "./options.js";

/** Equations 1 and 2, the source, and the order where the view began with a click in a list. */
export function evidenceOf({ seconds, chain, source, position }: PastView, options: ArgoOptions): Evidence {
  return {
    time: seconds === undefined ? undefined : Math.sqrt(Math.min(seconds / options.fullSeconds, 1)),
    chain: Math.min(Math.max(chain, 1) / options.fullChain, 1) ** 2,
    source: source && options.sources[source],
    order: position !== undefined && source !== "structure" ? options.orders.selected : undefined,
  };
}

/** Equation 3. */
export function distanceFactor(distance: number, { horizon }: ArgoOptions): number {
  return distance < horizon ? 1 - distance / horizon : 0;
}

/** The largest value among the relations that hold. */
export function relationFactor(bits: number, { relations }: ArgoOptions): number {
  if (bits === 0) return relations.none;
  return Math.max(
    bits & RELATION_BITS.parent && relations.parent,
    bits & RELATION_BITS.child && relations.child,
    bits & RELATION_BITS.jump && relations.jump,
    bits & RELATION_BITS.sibling && relations.sibling,
  );
}

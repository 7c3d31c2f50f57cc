import { type Counter, countOnDemand } from "../../../engine/reports.js";
import type { Core } from "../../../engine.js";

const counters = new WeakMap<Core, Counter>();

/** Results and experiments read the same tallies, and so share one counter. */
export function counterOf(core: Core): Counter {
  const counter = counters.get(core) ?? countOnDemand(core.reports, core.background);
  counters.set(core, counter);
  return counter;
}

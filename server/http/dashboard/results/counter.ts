import { oncePer } from "../../../core/once.js";
import { countOnDemand } from "../../../engine/reports.js";
import type { Core } from "../../../engine.js";

/** Results and experiments read the same tallies, and so share one counter. */
export const counterOf = oncePer(({ reports, background }: Core) => countOnDemand(reports, background));

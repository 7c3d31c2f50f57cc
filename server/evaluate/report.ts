import type { OrdersReport } from "./orders/report.js";
import type { RatingsReport } from "./ratings/report.js";
import type { StepsReport } from "./steps/report.js";

export const PARTS = ["steps", "orders", "ratings"] as const;
export type Part = (typeof PARTS)[number];

/** All that `evaluate` found, as plain JSON. A part is absent where there was nothing to run it on. */
export interface Report {
  site?: string;
  /** An ISO time. */
  made: string;
  seed: number;
  stored: { pages: number; views: number; ratings: number; orderRows: number };
  /** Why each part that was asked for is absent. */
  missing: Partial<Record<Part, string>>;
  steps?: StepsReport;
  orders?: OrdersReport;
  ratings?: RatingsReport;
}

import type { Freshness } from "../../../engine/reports.js";
import type { Comparison } from "../../../evaluate/experiments/lift.js";
import type { RankerReport } from "../../../model/ranker/ranker.js";
import type { ExperimentRecord } from "../../../store/reports/tables.js";
import type { Totals } from "../../../store/reports/tally.js";
import type { PageName } from "../replies.js";

export type { DropReason } from "../../../engine/readers/drops.js";
export type { Freshness, Totals };

/** The last so many days, today included, or all time. */
export type Range = "1" | "7" | "30" | "90" | "365" | "all";
export type PageOrder = "views" | "clicks" | "best" | "worst";
export type CsvTable = "days" | "positions" | "pages" | "paths" | "orphans" | "dead-ends" | "drops";

export interface PageRow {
  page: PageName;
  views: number;
  boxViews: number;
  seen: number;
  clicks: number;
  sent: number;
  stepsOut: number;
}

export interface PositionRow {
  position: number;
  seen: number;
  clicks: number;
  boxViews: number;
}

export interface PathRow {
  from: PageName;
  to: PageName;
  steps: number;
  byBox: number;
}

export interface Series {
  unit: "day" | "week" | "month";
  /** The last point holds today. */
  isOpen: boolean;
  /** Each starts at `time`, and none is skipped. */
  points: (Totals & { time: number })[];
}

/** `GET results?range=` */
export interface ResultsReply {
  freshness: Freshness;
  range: Range;
  /** The start of the latest day with any views, in whatever range. */
  latest?: number;
  totals: Totals;
  series: Series;
  positions: PositionRow[];
  pages: Record<PageOrder, PageRow[]>;
  /** How often a page's box must have been seen for its rate to be ranked. */
  leastSeen: number;
  paths: PathRow[];
  arePathsPartial: boolean;
  /** Absent where no page has any link, as after an import without them. */
  unlinked?: Record<"orphans" | "deadEnds", { count: number; rows: PageRow[] }>;
  drops: { reason: string; count: number }[];
  ranker: RankerReport;
}

export type ExperimentResult = ExperimentRecord & Comparison;

/** `GET experiments` */
export interface ExperimentsReply {
  freshness: Freshness;
  /** What readers get outside an experiment. */
  algorithm: string;
  /** The latest first. Only that one can be running. */
  experiments: ExperimentResult[];
}

import type { Period } from "./periods.js";

export interface ReportTables {
  experiments: ExperimentRecord;
  tallies: TallyRecord;
  /** The periods whose tally lacks the change `seq`, or an earlier one. */
  stale_tallies: StalePeriod;
  /** `scanned`: how far along the sequence the log's changes have been entered in `stale_tallies`. */
  tally_marks: { name: "scanned"; value: number };
}

export interface ExperimentRecord {
  id: string;
  control: string;
  challenger: string;
  started: number;
  ended: number | null;
  /** The arm that all readers got when it ended. */
  promoted: string | null;
}

/** See packing.ts. */
export interface TallyRecord extends Period {
  totals: string;
  arms: Uint8Array;
  details: Uint8Array;
}

export interface StalePeriod extends Period {
  seq: number;
}

import type { Estimate } from "../bootstrap.js";

// A report is laid out once, as these blocks, and then written as text or as HTML.

export interface Section {
  title: string;
  blocks: Block[];
}

export type Block = Prose | Table | Charts;

export interface Prose {
  kind: "verdict" | "warning" | "text";
  text: string;
}

export interface Table {
  kind: "table";
  title: string;
  columns: string[];
  /** Each begins with its name. */
  rows: Cell[][];
  /** What the columns mean, for the HTML. */
  key?: string;
}

export type Format = (value: number) => string;
export type Cell = string | undefined | (Estimate & { format: Format });

/** Charts that are seen side by side. A terminal gets none. */
export interface Charts {
  kind: "charts";
  title?: string;
  key?: string;
  charts: (Bars | Plot)[];
}

export interface Bars {
  kind: "bars";
  title: string;
  format: Format;
  bars: ({ name: string } & Estimate)[];
  /** A line across all the bars. */
  chance?: number;
  /** The least end of the scale, which lets charts share one. */
  reach?: number;
}

export interface Plot {
  kind: "line" | "columns";
  title: string;
  x: string;
  y: string;
  format: Format;
  points: { x: number; y: number }[];
  reach?: number;
}

export const prose = (kind: Prose["kind"], text: string): Prose => ({ kind, text });

export const fixed =
  (digits: number): Format =>
  (value) =>
    // Through Number, so that what rounds to zero has no sign.
    Number(value.toFixed(digits)).toFixed(digits).replace("-", "−");

export const percent: Format = (value) => `${fixed(1)(100 * value)}%`;

/** A difference between two shares, in percentage points. */
export const points: Format = (value) => (value >= 0.0005 ? "+" : "") + fixed(1)(100 * value);

export function cell(estimate: Estimate | number | undefined, format: Format): Cell {
  const known = typeof estimate === "number" ? { value: estimate } : estimate;
  return known && Number.isFinite(known.value) ? { ...known, format } : undefined;
}

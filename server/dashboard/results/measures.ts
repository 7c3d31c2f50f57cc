import type { Totals } from "../../http/dashboard/results/replies.js";
import { formatNumber, formatSeconds, formatShare, NO_VALUE } from "../frame/format.js";

interface Line {
  title: string;
  /** `null` where it is undefined, which leaves a gap in the chart. */
  of(totals: Totals): number | null;
}

/** A figure of the overview. The chart shows all its lines, and the figure itself is the first. */
export interface Measure {
  title: string;
  lines: Line[];
  format(value: number): string;
  isWhole?: boolean;
  /** It grows until its day, week or month is over. */
  isCount?: boolean;
  /** Only the widget reports a box as seen. An imported log does not. */
  needsBoxes?: boolean;
  note?(totals: Totals): string | false;
}

const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : null);
const otherSeconds = (totals: Totals) => ratio(totals.otherSeconds, totals.otherTimed);

function count(title: string, name: keyof Totals, note?: Measure["note"]): Measure {
  return {
    title,
    lines: [{ title, of: (totals) => totals[name] }],
    format: (value) => formatNumber(value),
    isWhole: true,
    isCount: true,
    note,
  };
}

const MEASURES: Measure[] = [
  count("Views", "views"),
  count(
    "Views from the box",
    "boxViews",
    ({ boxViews, views }) => views > 0 && `${formatShare(boxViews, views)} of all views`,
  ),
  { ...count("Boxes seen", "seen"), needsBoxes: true },
  { ...count("Clicks", "clicks"), needsBoxes: true },
  {
    needsBoxes: true,
    title: "Click rate",
    lines: [{ title: "Click rate", of: ({ clicks, seen }) => ratio(clicks, seen) }],
    format: (value) => formatShare(value),
    note: ({ seen }) => seen > 0 && "of boxes seen",
  },
  {
    title: "Reading after a click",
    lines: [
      { title: "After a click", of: ({ boxSeconds, boxTimed }) => ratio(boxSeconds, boxTimed) },
      { title: "Other arrivals", of: otherSeconds },
    ],
    format: formatSeconds,
    isWhole: true,
    note: (totals) => totals.otherTimed > 0 && `${formatSeconds(otherSeconds(totals) ?? 0)} on other arrivals`,
  },
];

/** A zero would say that nobody clicked, where in truth nobody reported. */
export function measuresOf({ seen }: Totals): Measure[] {
  return MEASURES.filter(({ needsBoxes }) => !needsBoxes || seen > 0);
}

/** More views came from boxes than the widget reported clicks, so some of them were imported. */
export function hasUnseenBoxes({ boxViews, clicks }: Totals): boolean {
  return boxViews > clicks;
}

export function figureOf({ format }: Measure, value: number | null): string {
  return value === null ? NO_VALUE : format(value);
}

import { DAY } from "../../core/time.js";

/** `span` days from `day`, which is a multiple of it. Days are UTC, and numbered from 1970. */
export interface Period {
  span: number;
  day: number;
}

/** Both days count. */
export interface Days {
  first: number;
  last: number;
}

// Each period is the sum of four shorter ones, so that any range of days is the sum of about a dozen tallies.
const PARTS = 4;
const SPANS = [1, 4, 16, 64, 256];

export const dayOf = (time: number): number => Math.floor(time / DAY);
export const keyOf = ({ span, day }: Period): string => `${span} ${day}`;

/** From the day itself to the longest. */
export function periodsAround(day: number): Period[] {
  return SPANS.map((span) => ({ span, day: Math.floor(day / span) * span }));
}

export function partsOf({ span, day }: Period): Period[] {
  return Array.from({ length: PARTS }, (_, part) => ({ span: span / PARTS, day: day + (part * span) / PARTS }));
}

/** The fewest periods that make up the days, where only those that pass `isFit` may stand for their parts. */
export function cover({ first, last }: Days, isFit: (period: Period) => boolean): Period[] {
  const periods: Period[] = [];
  for (let day = first; day <= last; ) {
    const fits = (period: Period) => period.day === day && day + period.span - 1 <= last && isFit(period);
    const period = periodsAround(day).findLast(fits) ?? { span: 1, day };
    periods.push(period);
    day += period.span;
  }
  return periods;
}

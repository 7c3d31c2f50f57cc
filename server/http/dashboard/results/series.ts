import { DAY } from "../../../core/time.js";
import { type Days, dayOf } from "../../../store/reports/periods.js";
import type { Report } from "../../../store/reports/reports.js";
import { addTotals, noTotals } from "../../../store/reports/tally.js";
import type { Series } from "./replies.js";

const MOST_POINTS = 120;
/** Day 0 was a Thursday, three days after a Monday. */
const FIRST_WEEKDAY = 3;

const START_OF: Record<Series["unit"], (day: number) => number> = {
  day: (day) => day,
  week: (day) => Math.floor((day + FIRST_WEEKDAY) / 7) * 7 - FIRST_WEEKDAY,
  month: (day) => day - new Date(day * DAY).getUTCDate() + 1,
};

export function unitFor({ first, last }: Days): Series["unit"] {
  const length = last - first + 1;
  return length <= MOST_POINTS ? "day" : length <= 7 * MOST_POINTS ? "week" : "month";
}

export function seriesOf(days: Report["days"], { first, last }: Days, unit: Series["unit"]): Series {
  const totalsByDay = new Map(days.map((totals) => [totals.day, totals]));
  const points: Series["points"] = [];
  for (let day = first; day <= last; day++) {
    if (day === first || START_OF[unit](day) === day) points.push({ time: day * DAY, ...noTotals() });
    const totals = totalsByDay.get(day);
    if (totals) addTotals(points[points.length - 1], totals);
  }
  return { unit, isOpen: last === dayOf(Date.now()), points };
}

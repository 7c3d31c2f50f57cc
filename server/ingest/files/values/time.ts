import { DAY, SECOND } from "../../../core/time.js";
import { Ambiguous, BadRow, show } from "../problems.js";
import type { Reading } from "../reading.js";
import { parseDateText } from "./date-text.js";
import { parseNumber } from "./number.js";

const EXAMPLE = "Write it like 2024-01-31T09:30:00Z, or as seconds since 1970.";
const ROUNDED = /^\d[.,]\d{1,5}E\+\d\d$/;
const SPREADSHEET_DAY_OF_1970 = 25_569;
const MAX_TIME = 8.64e15;

/** When a view or a rating happened. */
export function readEventTime(field: string, value: unknown, reading: Reading): number {
  const time = readTime(field, value, reading);
  if (time >= 0 && time <= reading.latestTime) return time;
  const side = time < 0 ? "before 1970" : "over a year from now";
  throw new BadRow(`${field} ${show(value)} means ${new Date(time).toISOString()}, which is ${side}. ${EXAMPLE}`);
}

/** When a page was published, for which a bare year will do. */
export function readDate(field: string, value: unknown, reading: Reading): number {
  const isYear = typeof value !== "object" && /^\d{4}$/.test(String(value));
  return isYear ? parseDateText(field, String(value), reading) : readTime(field, value, reading);
}

function readTime(field: string, value: unknown, reading: Reading): number {
  let time = Number.NaN;
  if (typeof value === "string") time = fromText(field, value.trim(), reading);
  else if (typeof value === "number") time = fromNumber(field, value, reading);
  else if (value instanceof Date) time = value.getTime();
  if (Math.abs(time) <= MAX_TIME) return Math.round(time);
  throw new BadRow(`${field} ${show(value)} is not a date. ${EXAMPLE}`);
}

function fromText(field: string, text: string, reading: Reading): number {
  if (text.includes(":")) return parseDateText(field, text, reading);
  if (ROUNDED.test(text)) {
    const remedy = "Give the column a number format with no exponent, and export it again from the original.";
    throw new BadRow(`${field} ${show(text)} was rounded by a spreadsheet. ${remedy}`);
  }
  const number = parseNumber(field, text, () => true, reading);
  return Number.isNaN(number) ? parseDateText(field, text, reading) : fromNumber(field, number, reading);
}

function fromNumber(field: string, number: number, reading: Reading): number {
  const { conventions } = reading;
  if (conventions.timeUnit !== "seconds" && isWrittenDate(number)) {
    const time = parseDateText(field, String(number), reading);
    if (!Number.isNaN(time)) return time;
  }
  // As a spreadsheet's days, this range is 1954 to 2064; as seconds, it is one afternoon in 1970.
  if (conventions.timeUnit === undefined && number >= 20_000 && number < 60_000) {
    const remedy = "Pass --time-unit days if a spreadsheet wrote it, or --time-unit seconds.";
    throw new Ambiguous(
      "timeUnit",
      `${field} ${number} could be a spreadsheet's date or seconds since 1970. ${remedy}`,
    );
  }
  const size = Math.abs(number);
  if (size < 1e6 && conventions.timeUnit === "days") {
    return reading.zone(Math.round(((number - SPREADSHEET_DAY_OF_1970) * DAY) / SECOND) * SECOND);
  }
  if (size < 1e6) conventions.timeUnit = "seconds";
  // 1e11 is the year 5138 in seconds and 1973 in milliseconds, so the size tells the unit.
  if (size < 1e11) return number * SECOND;
  if (size < 1e14) return number;
  return number / (size < 1e17 ? 1e3 : 1e6);
}

/** 20240131 or 20240131093000. */
function isWrittenDate(number: number): boolean {
  return Number.isInteger(number) && ((number >= 19e6 && number < 21e6) || (number >= 19e12 && number < 21e12));
}

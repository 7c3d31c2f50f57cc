import { Ambiguous, BadRow, show } from "../problems.js";
import type { Reading } from "../reading.js";

/** Three decimals are left out, as they could be thousands. */
const PLAIN = /^\d+(\.\d\d?)?$/;
const SPELLINGS = {
  point: /^[+-]?([1-9]\d{0,2}([, '’]\d{3})+|\d*)(\.\d*)?(e[+-]?\d+)?$/i,
  comma: /^[+-]?([1-9]\d{0,2}([. '’]\d{3})+|\d*)(,\d*)?(e[+-]?\d+)?$/i,
};

export interface NumberRule {
  fits(value: number): boolean;
  /** Completes "Write …". */
  wanted: string;
}

export function readNumber(field: string, value: unknown, rule: NumberRule, reading: Reading): number {
  const number = typeof value === "string" ? parseNumber(field, value, rule.fits, reading) : value;
  if (typeof number === "number" && Number.isFinite(number) && rule.fits(number)) return number;
  throw new BadRow(`${field} ${show(value)} cannot be used. Write ${rule.wanted}.`);
}

/** NaN for what is no number. Of two readings, one that does not fit is no rival: a rating is never 7,500. */
export function parseNumber(field: string, spelled: string, fits: NumberRule["fits"], reading: Reading): number {
  const { conventions } = reading;
  if (PLAIN.test(spelled) && (conventions.decimal || !spelled.includes("."))) return Number(spelled);
  const text = spelled.normalize("NFKC").replace("−", "-").trim();
  const point = SPELLINGS.point.test(text) ? Number.parseFloat(text.replace(/[, '’]/g, "")) : Number.NaN;
  const comma = SPELLINGS.comma.test(text)
    ? Number.parseFloat(text.replace(/[. '’]/g, "").replace(",", "."))
    : Number.NaN;
  if (Object.is(point, comma)) return point;

  if (Number.isNaN(point) || Number.isNaN(comma)) {
    conventions.decimal ??= Number.isNaN(point) ? "comma" : "point";
    return Number.isNaN(point) ? comma : point;
  }
  if (text.includes(".") && !reading.mayGroupWithPoints && reading.options.decimal !== "comma") return point;
  if (!fits(point) || !fits(comma)) return fits(point) ? point : comma;
  if (conventions.decimal) return conventions.decimal === "point" ? point : comma;
  const remedy = `Pass --decimal point for the first, or --decimal comma for the second.`;
  throw new Ambiguous("decimal", `${field} ${show(spelled)} could be ${point} or ${comma}. ${remedy}`);
}

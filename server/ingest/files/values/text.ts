import { LIMITS } from "../../../core/limits.js";
import { splitList } from "../csv-cells.js";
import { BadRow, show } from "../problems.js";

const ROUNDED = /^\d[.,]\d+E\+\d\d$/;
const FLAGS = new Map([
  ...["true", "yes", "1", "x"].map((word) => [word, true] as const),
  ...["false", "no", "0"].map((word) => [word, false] as const),
]);

export function isMissing(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && value.trim() === "");
}

export function readProse(field: string, value: unknown): string {
  if (typeof value === "number") return String(value);
  if (typeof value !== "string") throw new BadRow(`${field} ${show(value)} is not text. Write it in quotes.`);
  // PostgreSQL cannot store NUL, which pads the cells of fixed-width exports.
  return (/[\0\r]/.test(value) ? value.replaceAll("\0", "").replace(/\r\n?/g, "\n") : value).trim();
}

/** Text that groups pages, where two spellings that look alike must not make two groups. */
export function readLabel(field: string, value: unknown): string {
  return readProse(field, value).normalize().replaceAll("\u00A0", " ");
}

/** An id, which is worthless once digits are lost: two people would become one. */
export function readName(field: string, value: unknown): string {
  const name = readProse(field, value);
  if (typeof value === "number" ? Math.abs(value) > Number.MAX_SAFE_INTEGER : ROUNDED.test(name)) {
    throw new BadRow(`${field} ${show(value)} has lost digits as a number. Export it again, as text.`);
  }
  // Names cut inside an emoji must be as equal here as they will be in the database.
  if (name.length <= LIMITS.nameLength) return name.toWellFormed();
  throw new BadRow(`${field} ${show(value)} is too long. Keep it within ${LIMITS.nameLength} characters.`);
}

export function readFlag(field: string, value: unknown): boolean {
  const flag = typeof value === "boolean" ? value : FLAGS.get(readProse(field, value).toLowerCase());
  if (flag === undefined) throw new BadRow(`${field} ${show(value)} is unclear. Write true or false.`);
  return flag;
}

/** An array, or text with `|` between the items. */
export function readList(field: string, value: unknown): unknown[] {
  if (isMissing(value)) return [];
  if (Array.isArray(value)) return value;
  if (typeof value === "object") throw new BadRow(`${field} ${show(value)} is not a list. Write it as ["a", "b"].`);
  const text = String(value).trim();
  if (!/^\[\s*(["'].*["']\s*)?\]$/s.test(text)) return splitList(text);
  try {
    return JSON.parse(text);
  } catch {
    throw new BadRow(`${field} ${show(value)} is not a list that can be read. Write it as a|b.`);
  }
}

export function readLanguage(field: string, value: unknown): string {
  const tag = readProse(field, value).replaceAll("_", "-");
  if (/^[a-z]{2,3}(-[a-z\d]{1,8})*$/i.test(tag)) return tag.replace(/^[^-]+/, (language) => language.toLowerCase());
  throw new BadRow(`${field} ${show(value)} is not a language tag. Write one such as en or pt-BR, or leave it empty.`);
}

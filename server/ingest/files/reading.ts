import { dirname, resolve } from "node:path";
import { DesirepathError } from "../../core/errors.js";
import { DAY } from "../../core/time.js";
import { parseWebUrl } from "../../core/url.js";
import { Ambiguous, BadRow, badOption } from "./problems.js";
import { type Conventions, DATE_ORDERS, DECIMAL_MARKS, type ReadOptions, TIME_UNITS } from "./rows.js";
import { createZone, type Zone } from "./values/zone.js";

const SCALE = /^\s*(-?\d+(?:\.\d+)?)\s*(?:-|–|\.\.|to)\s*(-?\d+(?:\.\d+)?)\s*$/;

/** All that decides how one file's values are read. */
export interface Reading {
  /** Absent for an array of rows. */
  file?: string;
  options: ReadOptions;
  /** What the user said, and then what the file's values have shown. */
  conventions: Conventions;
  /** Semicolons between the cells are the mark of a country that may write a thousand as `1.000`. */
  mayGroupWithPoints: boolean;
  origin?: string;
  /** Where relative image paths start. */
  folder: string;
  scale: { lowest: number; highest: number };
  zone: Zone;
  /** A later time is a slip of the year or the unit. Trends decay from the newest view, so one would flatten them. */
  latestTime: number;
}

export function startReading(input: string | readonly unknown[], options: ReadOptions): Reading {
  const file = typeof input === "string" ? input : undefined;
  return {
    file,
    options,
    conventions: {
      dateOrder: oneOf("--date-order", options.dateOrder, DATE_ORDERS),
      decimal: oneOf("--decimal", options.decimal, DECIMAL_MARKS),
      timeUnit: oneOf("--time-unit", options.timeUnit, TIME_UNITS),
    },
    mayGroupWithPoints: false,
    origin: options.origin === undefined ? undefined : originOf(options.origin),
    folder: resolve(dirname(file ?? ".")),
    scale: parseScale(options.scale ?? "0-10"),
    zone: createZone(options.timezone),
    latestTime: Date.now() + 366 * DAY,
  };
}

/** Reports a bad row, or throws. An ambiguous row always stops the import: the rows like it are not bad. */
export function rejectRow(cause: unknown, line: number, { file, options }: Reading): void {
  if (!(cause instanceof BadRow)) throw cause;
  const message = `${file === undefined ? "Row" : `${file}, line`} ${line}: ${cause.message}`;
  if (cause instanceof Ambiguous) throw new DesirepathError("ambiguous-value", message);
  const error = new DesirepathError("bad-row", message);
  if (!options.onBadRow) throw error;
  options.onBadRow(error);
}

function oneOf<Choice extends string>(option: string, value: Choice | undefined, choices: readonly Choice[]) {
  if (value === undefined || choices.includes(value)) return value;
  throw badOption(`${option} "${value}" is unknown. Use one of ${choices.join(", ")}.`);
}

function originOf(site: string): string {
  const url = parseWebUrl(site);
  if (!url) throw badOption(`--site "${site}" is not a web address. Write it like https://example.org.`);
  return url.origin;
}

function parseScale(scale: string): Reading["scale"] {
  const [, lowest, highest] = (SCALE.exec(scale) ?? []).map(Number);
  if (lowest < highest) return { lowest, highest };
  throw badOption(`--scale "${scale}" is not a range. Give the lowest and the highest rating, as in --scale 1-5.`);
}

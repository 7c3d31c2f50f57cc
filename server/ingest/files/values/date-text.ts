import { HOUR, MINUTE, SECOND } from "../../../core/time.js";
import { Ambiguous, BadRow, show } from "../problems.js";
import type { Reading } from "../reading.js";
import { monthNumber, startOfDay } from "./calendar.js";

/** Where `Date.parse` can be trusted. It would take 30 February for a day in March. */
const PLAIN_ISO = /^\d{4}-\d\d-([01]\d|2[0-8])T\d\d:\d\d:\d\d(\.\d{3})?(Z|[+-]\d\d:\d\d)$/;
const CLOCK = /(?:T|:|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)?(?: ?([ap])\.?m\.?)? ?(\D.*)?$/i;
const COMPACT = /^(\d{4})(\d\d)(\d\d)T?(\d\d)(\d\d)(\d\d)/;
const OFFSET = /^(?:GMT|UTC)?([+-])(\d\d?):?(\d\d)?(?: UTC| \(.*\))?$/i;
const YEAR_FIRST = /^(\d{4}|[+-]\d{6})(?:[-/.年] ?(\d\d?)(?:[-/.月] ?(\d\d?)[.日]?)?)?$/;
const EIGHT_DIGITS = /^(\d{4})(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const DAY_THEN_NAME =
  /^(?:\p{L}+\.?,? )?(\d\d?)(?:st|nd|rd|th|\.)?[-/ ](?:de )?(\p{L}+)\.?,?[-/ ](?:de )?(\d{4}|\d\d)$/u;
const NAME_THEN_DAY = /^(?:\p{L}+\.?,? )?(\p{L}+)\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/u;

/** The time that a written date means, or NaN. On most spellings `Date.parse` guesses, and in the machine's zone. */
export function parseDateText(field: string, spelled: string, reading: Reading): number {
  if (PLAIN_ISO.test(spelled)) return Date.parse(spelled);
  const even = /[^ -~]| {2}/.test(spelled) ? spelled.normalize("NFKC").replace(/\s+/g, " ") : spelled;
  const text = COMPACT.test(even) ? even.replace(COMPACT, "$1-$2-$3T$4:$5:$6") : even;
  const clock = CLOCK.exec(text);
  const day = parseDay(field, clock ? text.slice(0, clock.index) : text, reading);
  const time = day + (clock ? timeOfDay(clock) : 0);
  const zone = clock?.[6];
  if (Number.isNaN(time)) return time;
  return zone === undefined ? reading.zone(time) : time - offsetOf(field, zone);
}

function timeOfDay([, hours, minutes, seconds = "0", fraction, half]: RegExpExecArray): number {
  if (+hours > (half ? 12 : 23) || +minutes > 59 || +seconds > 60) return Number.NaN;
  const hour = half ? (+hours % 12) + (half.toLowerCase() === "p" ? 12 : 0) : +hours;
  const milliseconds = fraction ? +fraction.slice(1, 4).padEnd(3, "0") : 0;
  return hour * HOUR + +minutes * MINUTE + +seconds * SECOND + milliseconds;
}

function offsetOf(field: string, zone: string): number {
  if (zone === "Z" || /^(z|utc|gmt)$/i.test(zone)) return 0;
  const [, sign, hours, minutes = "0"] = OFFSET.exec(zone) ?? [];
  if (+hours <= 14 && +minutes < 60) return (sign === "-" ? -1 : 1) * (+hours * HOUR + +minutes * MINUTE);
  const remedy = "Write an offset such as +01:00, or remove it and pass --timezone.";
  throw new BadRow(`${field} ends in ${show(zone)}, which names no single time zone. ${remedy}`);
}

function parseDay(field: string, text: string, reading: Reading): number {
  let parts = YEAR_FIRST.exec(text) ?? EIGHT_DIGITS.exec(text);
  if (parts) return startOfDay(+parts[1], +(parts[2] ?? 1), +(parts[3] ?? 1));
  parts = YEAR_LAST.exec(text);
  if (parts) return parseNumericDay(field, parts, reading);
  parts = DAY_THEN_NAME.exec(text);
  if (parts) return startOfDay(fullYear(parts[3]), monthNumber(parts[2]), +parts[1]);
  parts = NAME_THEN_DAY.exec(text);
  return parts ? startOfDay(+parts[3], monthNumber(parts[1]), +parts[2]) : Number.NaN;
}

function parseNumericDay(field: string, [text, first, mark, second, last]: string[], reading: Reading): number {
  const { conventions } = reading;
  const days = {
    dmy: startOfDay(fullYear(last), +second, +first),
    mdy: startOfDay(fullYear(last), +first, +second),
    ymd: startOfDay(fullYear(first), +second, +last),
  };
  // Every country that writes points puts the day before the month.
  if (mark === "." && !reading.options.dateOrder) return days.dmy;
  const order = conventions.dateOrder;
  if (order) {
    if (!Number.isNaN(days[order]) || Number.isNaN(days.dmy || days.mdy)) return days[order];
    throw new BadRow(`${field} "${text}" is not in the file's date order, ${order}. Write all dates the same way.`);
  }
  if (Object.is(days.dmy, days.mdy)) return days.dmy;
  if (Number.isNaN(days.dmy) || Number.isNaN(days.mdy)) {
    conventions.dateOrder = Number.isNaN(days.dmy) ? "mdy" : "dmy";
    return days[conventions.dateOrder];
  }
  const remedy = "Pass --date-order dmy if the day comes first, or --date-order mdy if the month does.";
  throw new Ambiguous("dateOrder", `${field} "${text}" could be either of two days. ${remedy}`);
}

/** Two digits mean 1969 to 2068, as in POSIX. */
function fullYear(digits: string): number {
  if (digits.length > 2) return +digits;
  return +digits + (+digits < 69 ? 2000 : 1900);
}

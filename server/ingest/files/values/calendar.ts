import { DAY } from "../../../core/time.js";

const LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl"];
const FOUR_CENTURIES = 146_097 * DAY;

let months: Map<string, number> | undefined;

/** From 1, or NaN for what is no month's name or abbreviation. */
export function monthNumber(name: string): number {
  months ??= new Map(
    LANGUAGES.flatMap((language) =>
      (["long", "short"] as const).flatMap((month) => {
        const { format } = new Intl.DateTimeFormat(language, { month, timeZone: "UTC" });
        return Array.from({ length: 12 }, (_, index): [string, number] => [
          format(Date.UTC(2001, index)).toLowerCase().replace(".", ""),
          index + 1,
        ]);
      }),
    ),
  );
  return months.get(name.toLowerCase()) ?? Number.NaN;
}

/** Midnight UTC, or NaN for a day that the calendar lacks. */
export function startOfDay(year: number, month: number, day: number): number {
  // Date.UTC takes the years 0 to 99 for 1900 to 1999, and the calendar repeats after 400 years.
  const time = Date.UTC(year + 400, month - 1, day);
  const exists = month >= 1 && month <= 12 && day >= 1 && (day <= 28 || time < Date.UTC(year + 400, month));
  return exists ? time - FOUR_CENTURIES : Number.NaN;
}

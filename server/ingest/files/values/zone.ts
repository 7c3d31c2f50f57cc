import { DAY, HOUR, MINUTE, SECOND } from "../../../core/time.js";
import { badOption } from "../problems.js";

/** Turns what a clock in the zone shows, counted as if it were UTC, into the true time. */
export type Zone = (clock: number) => number;

export function createZone(name: string | undefined): Zone {
  if (name === undefined) return (clock) => clock;
  const format = formatFor(name);
  const offsetAt = (time: number) => {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /([+-])(\d\d):(\d\d)(?::(\d\d))?$/.exec(format.format(time)) ?? [];
    return (sign === "-" ? -1 : 1) * (+hours * HOUR + +minutes * MINUTE + +seconds * SECOND);
  };
  // Asking Intl takes microseconds, and on most days one answer holds throughout.
  const steadyOffsets = new Map<number, number>();
  return (clock) => {
    const day = Math.floor(clock / DAY);
    const known = steadyOffsets.get(day);
    if (known !== undefined) return clock - known;
    const before = offsetAt((day - 1) * DAY);
    const after = offsetAt((day + 2) * DAY);
    if (before === after) steadyOffsets.set(day, before);
    return clock - (offsetAt(clock - before) === before ? before : after);
  };
}

function formatFor(timeZone: string): Intl.DateTimeFormat {
  try {
    return new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  } catch {
    throw badOption(`--timezone "${timeZone}" is unknown. Use a name such as Europe/Berlin or America/New_York.`);
  }
}

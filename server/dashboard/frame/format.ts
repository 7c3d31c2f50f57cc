const LOCALE = "en-GB";

export function formatNumber(value: number, digits = 0): string {
  return value.toLocaleString(LOCALE, { maximumFractionDigits: digits });
}

export function formatTime(time: number | string): string {
  return new Date(time).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });
}

/** An address as a person would write it. */
export function readable(address: string): string {
  try {
    return decodeURI(address);
  } catch {
    return address;
  }
}

export const NO_VALUE = "–";

/** A dash where there is nothing to divide by. */
export function formatShare(part: number, whole = 1): string {
  if (whole === 0) return NO_VALUE;
  return (part / whole).toLocaleString(LOCALE, {
    style: "percent",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
}

/** "+4.2%", "−3%". */
export function formatChange(change: number): string {
  const options = { style: "percent", maximumFractionDigits: 1, signDisplay: "exceptZero" } as const;
  return change.toLocaleString(LOCALE, options).replace("-", "−");
}

export function formatSeconds(seconds: number): string {
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole}s` : `${Math.floor(whole / 60)}m ${whole % 60}s`;
}

/** In UTC, where the reports' days begin and end. */
export function formatDay(time: number, options: Intl.DateTimeFormatOptions = { dateStyle: "medium" }): string {
  return new Date(time).toLocaleDateString(LOCALE, { ...options, timeZone: "UTC" });
}

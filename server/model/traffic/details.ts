import { LIMITS } from "../../core/limits.js";
import { SOURCES, type View } from "../../core/view.js";

/** How a page was reached and read. Ten million of these are kept, so each is packed into 25 bits. */
type Details = Pick<View, "seconds" | "source" | "position">;

export const DETAIL_BITS = 25;
const MAX_POSITION = 127;

/** Tenths of a second, source and position, each counted from 1 so that 0 is "not observed". */
export function packDetails({ seconds, source, position }: Details): number {
  const tenths = seconds === undefined ? 0 : 1 + Math.round(10 * Math.min(seconds, LIMITS.readingSeconds));
  const kind = source === undefined ? 0 : 1 + SOURCES.indexOf(source);
  return tenths | (kind << 16) | (Math.min(position ?? 0, MAX_POSITION) << 18);
}

export function unpackDetails(bits: number, into: Details): void {
  const tenths = bits & 0xffff;
  const kind = (bits >> 16) & 3;
  const position = (bits >> 18) & MAX_POSITION;
  if (tenths) into.seconds = (tenths - 1) / 10;
  if (kind) into.source = SOURCES[kind - 1];
  if (position) into.position = position;
}

import { hashText } from "../../core/hash.js";
import type { RepeatCounter } from "./repeat-counter.js";
import type { VisitRow } from "./rows.js";

const DIGITS = [..."0123456789abcdefghijklmnopqrstuv"].map((digit) => digit.charCodeAt(0));
const TIME_DIGITS = 9;
const HASH_DIGITS = 11;

/** The same for the same visit in any format, order of columns or spelling of the time. */
export function contentOf({ url, visitor, session, from, seconds, source, position, list }: VisitRow): string {
  return [url, visitor, session, from === null ? "-" : from, seconds, source, position, list].join("\n");
}

/** An id from a visit's content and which repeat of it this is. It starts with the time, to keep an index local. */
export function nextVisitId(time: number, content: string, repeats: RepeatCounter): string {
  const codes = new Array<number>(TIME_DIGITS + HASH_DIGITS);
  writeDigits(codes, 0, TIME_DIGITS, time);
  const hash = hashText(content);
  writeDigits(codes, TIME_DIGITS, codes.length, hash);
  const id = String.fromCharCode(...codes);
  const repeat = repeats.count(Math.ceil(hash / 2) + time);
  return repeat === 0 ? id : `${id}-${repeat}`;
}

/** Several times as fast as `toString(32)`, which is slow beyond 32 bits. */
function writeDigits(codes: number[], start: number, end: number, number: number): void {
  for (let place = end - 1, rest = number; place >= start; place--, rest = Math.floor(rest / 32)) {
    codes[place] = DIGITS[rest & 31];
  }
}

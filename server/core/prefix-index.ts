import { bisect } from "./arrays.js";
import { packStrings, type StringTable, stringAt } from "./string-table.js";

/** Numbered lines in sorted order, so that those with a prefix are a range, found without looking at each. */
export interface PrefixIndex {
  lines: StringTable;
  /** For each place in `lines`, the line's number. */
  numbers: Int32Array;
  /** For each number, its place. */
  places: Int32Array;
}

export function buildPrefixIndex(lines: readonly string[]): PrefixIndex {
  const order = [...lines.keys()].sort((a, b) => (lines[a] < lines[b] ? -1 : Number(lines[a] > lines[b])));
  const places = new Int32Array(lines.length);
  for (const [place, number] of order.entries()) places[number] = place;
  return { lines: packStrings(order.map((number) => lines[number])), numbers: Int32Array.from(order), places };
}

/** The first place whose line starts with `prefix`, and the place after the last. */
export function rangeOf(index: PrefixIndex, prefix: string): [number, number] {
  const firstWhere = (holds: (line: string) => boolean) =>
    bisect(index.numbers.length, (place) => holds(stringAt(index.lines, place)));
  return [firstWhere((line) => line >= prefix), firstWhere((line) => line > prefix && !line.startsWith(prefix))];
}

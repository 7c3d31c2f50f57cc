import { rangeOf } from "../core/prefix-index.js";
import { eachHolding, type StringTable, stringAt } from "../core/string-table.js";
import type { PathIndex } from "./path-index.js";
import type { PathPattern } from "./path-pattern.js";

/** The places in a path index where a pattern may match. */
export interface Span {
  from: number;
  to: number;
  /** Absent where all of them do. */
  passes?: (place: number) => boolean;
  /** Sets the mark of each page that matches to 1. */
  mark(marks: Uint8Array): void;
}

export function spanOf(index: PathIndex, prefix: string, { test, clues, isByShape }: PathPattern): Span {
  const { lines, numbers } = index;
  const [from, to] = rangeOf(index, prefix);
  const byLine = test && ((place: number) => test(stringAt(lines, place)));
  const byShape = byLine && isByShape ? oncePerShape(byLine, numbers, index.shapes) : undefined;

  function mark(marks: Uint8Array): void {
    let passes = byShape ?? byLine;
    if (test && !byShape && !clues) {
      const lineAt = readerOf(lines, from, to);
      passes = (place) => test(lineAt(place));
    }
    function visit(place: number): void {
      if (marks[numbers[place]] === 0 && (!passes || passes(place))) marks[numbers[place]] = 1;
    }
    if (clues) for (const clue of clues) eachHolding(lines, clue, from, to, visit);
    else for (let place = from; place < to; place++) visit(place);
  }

  return { from, to, passes: byShape ?? byLine, mark };
}

function oncePerShape(passes: (place: number) => boolean, pages: Int32Array, shapes: Int32Array) {
  const answers: boolean[] = [];
  return (place: number) => {
    const shape = shapes[pages[place]];
    answers[shape] ??= passes(place);
    return answers[shape];
  };
}

/** Gives lines in rising order. Decoding one costs more than matching it, so those in ASCII are cut from one text. */
function readerOf(lines: StringTable, from: number, to: number): (place: number) => string {
  const { bytes, offsets } = lines;
  const start = offsets[from];
  const text = Buffer.from(bytes.buffer, bytes.byteOffset + start, offsets[to] - start).toString("latin1");
  const beyondAscii = /[\x80-\xff]/g;
  let asciiEnd = -1;
  return (place) => {
    const first = offsets[place] - start;
    const end = offsets[place + 1] - start;
    if (asciiEnd < first) {
      beyondAscii.lastIndex = first;
      asciiEnd = beyondAscii.test(text) ? beyondAscii.lastIndex - 1 : text.length;
    }
    return end <= asciiEnd ? text.slice(first, end) : stringAt(lines, place);
  };
}

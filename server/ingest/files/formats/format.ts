import { LIMITS } from "../../../core/limits.js";
import { badFile } from "../problems.js";
import type { TextChunk } from "../read-text.js";

/** A row's values by field, not yet checked. */
export type Fields = Record<string, unknown>;

/** One row of the input, or why it could not be made out. In an array of rows, `line` is the row's number. */
export type Entry<Value = Fields> = { line: number; value: Value; problem?: never } | { line: number; problem: string };

/** Takes a file's text piece by piece, and gives the rows that each piece completes. */
export type Splitter<Value = Fields> = (chunk: TextChunk) => Entry<Value>[];

export const MAX_ROW_LENGTH = LIMITS.ownerBodyBytes;

export function checkRowLength(file: string, line: number, unfinished: string): void {
  if (unfinished.length <= MAX_ROW_LENGTH) return;
  const limit = `${MAX_ROW_LENGTH / 2 ** 20} MB`;
  throw badFile(file, line, `the row is longer than ${limit}. Look for a missing line end, quote or bracket.`);
}

export interface Line {
  line: number;
  text: string;
  /** The file ends here without a line end. */
  isOpen: boolean;
}

/** Gives the lines that are not blank. */
export function createLineSplitter(file: string): (chunk: TextChunk) => Line[] {
  let rest = "";
  let line = 0;
  return ({ text, isLast }) => {
    checkRowLength(file, line + 1, rest);
    const texts = (rest + text).split("\n");
    rest = isLast ? "" : (texts.pop() ?? "");
    const lastLine = isLast ? line + texts.length : -1;
    return texts
      .map((each) => ({ line: ++line, text: each.trim(), isOpen: line === lastLine }))
      .filter((each) => each.text !== "");
  };
}

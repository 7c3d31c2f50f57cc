import { createScanner, type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { badFile } from "../problems.js";
import { countLines } from "../read-text.js";
import { checkRowLength, createLineSplitter, type Entry, type Splitter } from "./format.js";

const COMMENTS = String.raw`^\s*(?:(?://.*\n|/\*(?:[^*]|\*(?!/))*\*/)\s*)*`;
const JSON_LINES = new RegExp(String.raw`${COMMENTS}\{[ \t]*\S`);
const JSON_VALUES = new RegExp(String.raw`${COMMENTS}(\{|\[\s*[{[\]/"\d])`);

/** The splitter for a file that starts with `head`, unless that is not JSON. */
export function jsonSplitterFor(file: string, head: string): Splitter<unknown> | undefined {
  if (JSON_LINES.test(head)) return createJsonLinesSplitter(file);
  return JSON_VALUES.test(head) ? createValueSplitter(file) : undefined;
}

function createJsonLinesSplitter(file: string): Splitter<unknown> {
  const linesOf = createLineSplitter(file);
  return (chunk) =>
    linesOf(chunk)
      .filter(({ text }) => !text.startsWith("//"))
      .map(({ line, text }) => parseRow(text.endsWith(",") ? text.slice(0, -1) : text, line));
}

/** Cuts an array, or a run of indented objects, into its rows, so that the file need not fit in memory. */
function createValueSplitter(file: string): Splitter<unknown> {
  let rest = "";
  let line = 1;
  let isInArray = false;
  return ({ text: more, isLast }) => {
    checkRowLength(file, line, rest);
    const text = rest + more;
    const entries: Entry<unknown>[] = [];
    const scanner = createScanner(text, true);
    let done = 0;
    let depth = 0;
    const advanceTo = (offset: number) => {
      line += countLines(text.slice(done, offset), 0, offset - done);
      done = offset;
    };
    for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
      const end = scanner.getPosition();
      if (end >= text.length && !isLast) break;
      const first = text[scanner.getTokenOffset()];
      if (depth === 0) advanceTo(scanner.getTokenOffset());
      if (depth === 0 && (first === "," || first === (isInArray ? "]" : "["))) {
        if (first !== ",") isInArray = !isInArray;
        advanceTo(end);
      } else if (first === "{" || first === "[") depth++;
      else {
        if (depth > 0 && (first === "}" || first === "]")) depth--;
        if (depth > 0) continue;
        entries.push(parseRow(text.slice(done, end), line));
        advanceTo(end);
      }
    }
    if (isLast && (depth > 0 || isInArray)) {
      throw badFile(
        file,
        line,
        "the file ends inside a row or its list. Close each quote and bracket, or export it again.",
      );
    }
    rest = text.slice(done);
    return entries;
  };
}

function parseRow(text: string, line: number): Entry<unknown> {
  try {
    return { line, value: JSON.parse(text) };
  } catch {
    // The slower parser bears comments and trailing commas, and says where a fault lies.
    const errors: ParseError[] = [];
    const value = parse(withoutNaN(text), errors, { allowTrailingComma: true });
    if (errors.length === 0) return { line, value };
    const fault = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    return {
      line: line + countLines(text, 0, errors[0].offset),
      problem: `this is not valid JSON (${fault}). Check the row's quotes, commas and brackets.`,
    };
  }
}

/** Python writes a missing number as a bare NaN. */
function withoutNaN(text: string): string {
  return text.replace(/("[^"\\]*(?:\\.[^"\\]*)*")|\bNaN\b/g, (_, string) => string ?? "null");
}

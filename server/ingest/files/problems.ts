import { inspect } from "node:util";
import { DesirepathError } from "../../core/errors.js";
import type { Conventions } from "./rows.js";

const SHOWN_LENGTH = 80;

/** What is wrong with one row, and the remedy. The reader adds where the row is. */
export class BadRow extends Error {}

/** A value that reads two ways until `convention` is known. */
export class Ambiguous extends BadRow {
  constructor(
    readonly convention: keyof Conventions,
    message: string,
  ) {
    super(message);
  }
}

/** A value as a message shows it: quoted, short, and with no control character to upset a terminal. */
export function show(value: unknown): string {
  const text =
    typeof value === "string" ? JSON.stringify(value) : inspect(value, { compact: true, breakLength: Infinity });
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text;
}

export function badOption(message: string): DesirepathError {
  return new DesirepathError("bad-option", message);
}

/** A fault of the whole file, which skipping rows cannot get round. */
export function badFile(file: string, line: number | undefined, message: string): DesirepathError {
  return new DesirepathError("bad-file", `${file}${line ? `, line ${line}` : ""}: ${message}`);
}

import type { JSONPath } from "jsonc-parser";

export interface Problem {
  /** Both from 1. */
  line: number;
  column: number;
  /** A file with an error is refused; one with warnings is used. */
  severity: "error" | "warning";
  /** The cause, then the remedy. */
  message: string;
}

/** A problem that has yet to be given its line. */
export interface Finding extends Pick<Problem, "severity" | "message"> {
  /** An offset in the text, or the path to a value. */
  at: number | JSONPath;
  /** Points at the last key of the path, rather than at its value. */
  isKey?: boolean;
}

export function errorAt(at: Finding["at"], message: string): Finding {
  return { at, severity: "error", message };
}

export function warningAt(at: Finding["at"], message: string): Finding {
  return { at, severity: "warning", message };
}

/** One line for each, in the form that terminals and editors turn into links. */
export function describeProblems(file: string, problems: readonly Problem[]): string {
  return problems
    .map(({ line, column, severity, message }) => `${file}:${line}:${column}: ${severity}: ${message}`)
    .join("\n");
}

import Papa from "papaparse";
import { nearestName } from "../../../core/suggest.js";
import { readCell } from "../csv-cells.js";
import { FIELDS, matchFields } from "../fields.js";
import { parseLogLine } from "../log/log-line.js";
import { badFile, show } from "../problems.js";
import type { ExportKind } from "../rows.js";

const DELIMITERS = [",", ";", "\t", "|"];
const MAX_TITLE_LINES = 50;
const IS_A_LOG = "this is a web server's log. Load it with: desirepath import log FILE";

export interface Header {
  line: number;
  delimiter: string;
  names: string[];
  /** The field that each column fills, if any. */
  fields: (string | undefined)[];
}

/** The header is the first line that names every required field, and the delimiter the one that makes it do so. */
export function findHeader(kind: ExportKind, file: string, head: string): Header {
  const lines = head.split("\n", MAX_TITLE_LINES);
  const candidates = lines.flatMap((text, index) =>
    DELIMITERS.map((delimiter): Header => {
      const names = splitLine(text, delimiter).map((name) => readCell(name, true) ?? "");
      return { line: index + 1, delimiter, names, fields: matchFields(kind, names) };
    }),
  );
  const { required } = FIELDS[kind];
  const header = candidates.find(({ fields }) => required.every((field) => fields.includes(field)));
  if (!header) {
    if (lines.some(parseLogLine)) throw badFile(file, undefined, IS_A_LOG);
    const nearest = candidates.reduce((best, each) => (countKnown(each) > countKnown(best) ? each : best));
    throw badFile(file, nearest.line, explainMissing(kind, nearest));
  }
  const twice = header.fields.find((field, column) => field && header.fields.indexOf(field) < column);
  if (twice) throw badFile(file, header.line, `two columns give "${twice}". Rename or remove one.`);
  return header;
}

/** Bears blanks before an opening quote, as in `a, "b, c"`, which CSV proper takes for part of the cell. */
export function splitLine(text: string, delimiter: string): string[] {
  const tight = text.replace(new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*")`, "g"), "$1$2");
  return Papa.parse<string[]>(tight.trimEnd(), { delimiter, newline: "\n" }).data[0] ?? [];
}

function countKnown({ fields }: Header): number {
  return fields.filter(Boolean).length;
}

function explainMissing(kind: ExportKind, header: Header): string {
  const { required } = FIELDS[kind];
  const needs = `A file of ${kind} needs the columns ${required.join(", ")}`;
  if (countKnown(header) === 0) return `there is no header. ${needs}, named in a line above the rows.`;
  const missing = required.find((field) => !header.fields.includes(field)) ?? "";
  const slip = nearestName(missing, header.names);
  return `there is no column "${missing}". ${slip ? `If it is ${show(slip)}, rename that.` : `${needs}.`}`;
}

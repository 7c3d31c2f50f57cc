import Papa from "papaparse";
import { readCell } from "../csv-cells.js";
import { FACET_PREFIX } from "../fields.js";
import { countLines } from "../read-text.js";
import { type Header, splitLine } from "./csv-header.js";
import { type Entry, type Fields, MAX_ROW_LENGTH, type Splitter } from "./format.js";

const PROSE_FIELDS = ["title", "text", "categories"];
const BROKEN_QUOTE = 'a quoted cell does not end at its closing quote. Close it, and write each quote inside it as "".';
const BLANKS_THEN_QUOTE = /^ +"/;

export function createCsvSplitter(header: Header): Splitter {
  const toEntry = createCellReader(header);
  let rest = "";
  let line = 1;
  let entries: Entry[] = [];

  /** Takes whole rows off `rest`, and says whether it stopped at a broken one. */
  function takeRows(): boolean {
    let start = 0;
    let isBroken = false;
    const parser = new Papa.Parser({
      delimiter: header.delimiter,
      newline: "\n",
      step({ data, errors, meta }: Papa.ParseStepResult<string[][]>) {
        isBroken = errors.length > 0;
        if (isBroken) return parser.abort();
        let [cells] = data;
        if (cells.some((cell) => cell[0] === " " && BLANKS_THEN_QUOTE.test(cell))) {
          cells = splitLine(rest.slice(start, meta.cursor), header.delimiter);
        }
        const entry = toEntry(cells, line);
        if (entry) entries.push(entry);
        line += countLines(rest, start, meta.cursor);
        start = meta.cursor;
      },
    });
    parser.parse(rest, 0, true);
    rest = rest.slice(start);
    return isBroken;
  }

  function dropLine(): void {
    rest = rest.slice(rest.indexOf("\n") + 1 || rest.length);
    line++;
  }

  return ({ text, isLast }) => {
    rest += isLast ? `${text}\n` : text;
    entries = [];
    while (line <= header.line) dropLine();
    // Going on from the next line keeps a stray quote from swallowing the good rows after it.
    while (takeRows() || rest.length > (isLast ? 0 : MAX_ROW_LENGTH)) {
      entries.push({ line, problem: BROKEN_QUOTE });
      dropLine();
    }
    return entries;
  };
}

/** Gives nothing for a blank row, or for the header again, as where two files were joined. */
function createCellReader({ names, fields, delimiter }: Header): (cells: string[], line: number) => Entry | undefined {
  const isProse = fields.map((field = "") => PROSE_FIELDS.includes(field) || field.startsWith(FACET_PREFIX));
  const width = names.findLastIndex(Boolean) + 1;
  const isFilled = (cell: string) => cell.trim() !== "";

  return (cells, line) => {
    if (!cells.some(isFilled) || names.every((name, column) => name === (cells[column]?.trim() ?? ""))) return;
    if (cells.length > width && cells.slice(width).some(isFilled)) {
      const remedy = `Put quotes around any value that holds ${JSON.stringify(delimiter)}.`;
      return { line, problem: `the row has ${cells.length} cells, but the header names ${width}. ${remedy}` };
    }
    const value: Fields = {};
    for (let column = 0; column < cells.length; column++) {
      const field = fields[column];
      if (field) value[field] = readCell(cells[column], isProse[column]);
    }
    return { line, value };
  };
}

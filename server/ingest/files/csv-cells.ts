import Papa from "papaparse";

/** What databases, spreadsheets and data frames write for "no value". */
const NO_VALUE = /^(NULL|null|None|NaN|nan|NA|#?N\/A|n\/a|\\N)$/;
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const APOSTROPHES = /^'+/;
const LIST_ITEM = /(?:\\[\\|]|[^|])+/g;

/** Lines of CSV in which text stays text in a spreadsheet, and which `readCell` reads back unchanged. */
export function toCsv(rows: readonly (readonly unknown[])[]): string {
  if (rows.length === 0) return "";
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "string" && needsMark(cell) ? `'${cell}` : cell)));
  // Spreadsheets in many countries split at semicolons, where a formula could otherwise start.
  const quotes = (cell: unknown) => typeof cell === "string" && /[;\t]/.test(cell);
  return `${Papa.unparse(cells, { newline: "\n", quotes })}\n`;
}

/** @param isProse A title may really be "NaN", while a visitor "NULL" is nobody. */
export function readCell(cell: string, isProse: boolean): string | undefined {
  const text = cell.trim();
  if (text === "" || (!isProse && text.length <= 4 && NO_VALUE.test(text))) return undefined;
  return text[0] === "'" && needsMark(text) ? text.slice(1) : text;
}

/** An opening bracket is escaped too, or the cell could pass for a JSON array. */
export function joinList(items: readonly string[]): string {
  return items.map((item) => item.replace(/[\\|]|^\[/g, "\\$&")).join("|");
}

export function splitList(cell: string): string[] {
  return (cell.match(LIST_ITEM) ?? []).map((item) => item.replace(/\\([\\|[])/g, "$1"));
}

function needsMark(text: string): boolean {
  const bare = text.replace(APOSTROPHES, "");
  return FORMULA.test(bare) || NO_VALUE.test(bare);
}

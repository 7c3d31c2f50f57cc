import type { Report } from "../report.js";
import type { Block, Cell, Table } from "./blocks.js";
import { describeData, layOut } from "./layout.js";

export function toText(report: Report): string {
  const sections = layOut(report).map(({ title, blocks }) => [
    [title, "=".repeat(title.length)],
    ...blocks.map(linesOf),
  ]);
  const paragraphs = [[`${describeData(report)}. ± is half of a 95% interval.`], ...sections.flat()];
  return (
    paragraphs
      .filter((lines) => lines.length > 0)
      // A list's name comes from a file, and must not be able to steer the terminal.
      .map((lines) => lines.map((line) => line.replace(/\p{Cc}/gu, " ").trimEnd()).join("\n"))
      .join("\n\n")
  );
}

function linesOf(block: Block): string[] {
  if (block.kind === "charts") return [];
  return block.kind === "table" ? [block.title, ...tableLines(block)] : [block.text];
}

function tableLines({ columns, rows }: Table): string[] {
  const padded = columns.map((heading, column) => {
    const cells = rows.map((row) => partsOf(row[column]));
    const marginWidth = Math.max(...cells.map(([, margin]) => margin.length));
    const texts = [heading, ...cells.map(([value, margin]) => value + margin.padEnd(marginWidth))];
    const width = Math.max(...texts.map((text) => text.length));
    return texts.map((text) => (column === 0 ? text.padEnd(width) : text.padStart(width)));
  });
  return padded[0].map((_, line) => `  ${padded.map((texts) => texts[line]).join("  ")}`);
}

function partsOf(cell: Cell): [value: string, margin: string] {
  if (typeof cell !== "object") return [cell ?? "", ""];
  const { value, low, high, format } = cell;
  if (low === undefined || high === undefined) return [format(value), ""];
  return [format(value), ` ±${format((high - low) / 2).replace(/[+%]/, "")}`];
}

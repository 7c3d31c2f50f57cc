import { html, type Markup } from "../../core/markup.js";
import { moment } from "../../core/words.js";
import type { Report } from "../report.js";
import type { Block, Cell, Table } from "./blocks.js";
import { drawChart } from "./charts.js";
import { describeData, layOut } from "./layout.js";
import { STYLE } from "./style.js";

/** One file, without scripts, that loads nothing. */
export function toHtml(report: Report): string {
  const title = report.site ? `Evaluation of ${report.site}` : "Evaluation";
  const sections = layOut(report).map(
    ({ title, blocks }) =>
      html`<section><h2>${title}</h2>\n${blocks.map((block) => html`${drawBlock(block)}\n`)}</section>`,
  );
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
<main>
<h1>${title}</h1>
<p class="key">${describeData(report)}. Made by Desirepath at ${moment(report.made)}, with seed ${report.seed}.
Small figures and thin lines are 95% intervals.</p>
${sections}
</main>
</html>
`.source;
}

function drawBlock(block: Block): Markup {
  if ("text" in block) return html`<p class="${block.kind}">${block.text}</p>`;
  const heading = block.title && html`<h3>${block.title}</h3>`;
  const key = block.key && html`<p class="key">${block.key}</p>`;
  if (block.kind === "table") return html`<div class="block">${heading}${drawTable(block)}${key}</div>`;
  const layout = [2, 4].includes(block.charts.length) ? "charts pair" : "charts";
  return html`<div class="block">${heading}${key}<div class="${layout}">${block.charts.map(drawChart)}</div></div>`;
}

/** It takes the focus, so that the keyboard can scroll it on a narrow screen. */
function drawTable({ title, columns, rows }: Table): Markup {
  const head = columns.map((column) => html`<th scope="col">${column}</th>`);
  const body = rows.map(
    ([name, ...cells]) =>
      html`<tr><th scope="row">${drawCell(name)}</th>${cells.map((cell) => html`<td>${drawCell(cell)}</td>`)}</tr>\n`,
  );
  return html`<div class="table" tabindex="0" role="group" aria-label="${title}"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

function drawCell(cell: Cell): Markup {
  if (typeof cell !== "object") return html`${cell}`;
  const { value, low, high, format } = cell;
  if (low === undefined || high === undefined) return html`${format(value)}`;
  const [from, to] = [low, high].map((end) => format(end).replace("%", ""));
  const range = from === to ? "" : [from, to].join(/[+−]/.test(from + to) ? " to " : "–");
  return html`${format(value)} <small>${range}</small>`;
}

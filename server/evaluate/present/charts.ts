import { html, type Markup } from "../../core/markup.js";
import type { Bars, Plot } from "./blocks.js";

// Places are in percent, so a chart takes any width while its text keeps its size.

/** The algorithm that the others are compared with. */
const EMPHASIZED = "auto";

export function drawChart(chart: Bars | Plot): Markup {
  return html`<figure><figcaption>${chart.title}</figcaption>${chart.kind === "bars" ? drawBars(chart) : drawPlot(chart)}</figure>`;
}

/** Turns a value into its share of the way from `from` to `to`. */
function scale(from: number, to: number): (value: number) => string {
  return (value) => `${(to === from ? 50 : (100 * (value - from)) / (to - from)).toFixed(2)}%`;
}

function drawBars({ bars, format, chance, reach = 0 }: Bars): Markup {
  const ends = [0, reach, chance ?? 0, ...bars.flatMap(({ value, low = value, high = value }) => [low, high])];
  const at = scale(Math.min(...ends), Math.max(...ends) || 1);
  const rows = bars.map(
    ({ name, value, low, high }) =>
      html`<div${name === EMPHASIZED && html` class="emphasized"`}><dt>${name}</dt><dd><svg aria-hidden="true">${[
        html`<line class="bar" x1="${at(0)}" x2="${at(value)}" y1="50%" y2="50%"/>`,
        low !== undefined &&
          high !== undefined &&
          html`<line class="interval" x1="${at(low)}" x2="${at(high)}" y1="50%" y2="50%"/>`,
        chance !== undefined && html`<line class="chance" x1="${at(chance)}" x2="${at(chance)}" y1="0" y2="100%"/>`,
      ]}</svg><span>${format(value)}</span></dd></div>`,
  );
  return html`<dl class="bars">${rows}</dl>${chance !== undefined && html`<p class="key">Dashed: chance, ${format(chance)}.</p>`}`;
}

function drawPlot({ kind, points, format, x, y, reach = 0 }: Plot): Markup {
  const isLine = kind === "line";
  const [xs, ys] = [points.map((point) => point.x), points.map((point) => point.y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs) + (isLine ? 0 : 1)];
  const [bottom, top] = [isLine ? Math.min(...ys) : 0, Math.max(reach, ...ys)];
  const [across, down] = [scale(left, right), scale(top, bottom)];
  const short = (value: number) => Number(value.toPrecision(3));
  const ticks = (from: number, to: number) => [...new Set([from, (from + to) / 2, to])];
  const marks = points.map((point, place) => {
    const before = points[place - 1] ?? point;
    const middle = across(point.x + 0.5);
    return isLine
      ? html`<line class="trace" x1="${across(before.x)}" y1="${down(before.y)}" x2="${across(point.x)}" y2="${down(point.y)}"/><circle cx="${across(point.x)}" cy="${down(point.y)}" r="3"/>`
      : html`<line class="column" x1="${middle}" x2="${middle}" y1="100%" y2="${down(point.y)}"/>`;
  });
  const spoken = points.map((point) => `${format(point.y)} ${isLine ? "at" : "from"} ${short(point.x)}`).join("; ");
  return html`<p class="key">${y}</p><div class="plot"><svg role="img" aria-label="${y}, by ${x}: ${spoken}">${[
    ticks(bottom, top).map(
      (tick) =>
        html`<line class="grid" x2="100%" y1="${down(tick)}" y2="${down(tick)}"/><text dx="-8" dy="4" y="${down(tick)}" text-anchor="end">${format(tick)}</text>`,
    ),
    ticks(left, right).map(
      (tick) => html`<text x="${across(tick)}" y="100%" dy="17" text-anchor="middle">${short(tick)}</text>`,
    ),
    html`<text x="50%" y="100%" dy="33" text-anchor="middle">${x}</text>`,
    marks,
  ]}</svg></div>`;
}

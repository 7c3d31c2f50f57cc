import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import type { Series } from "../../http/dashboard/results/replies.js";
import { formatDay } from "../frame/format.js";
import { figureOf, type Measure } from "./measures.js";

const HEIGHT = 240;
const COLORS = ["--accent", "--second"];
const FONT = "12px system-ui, sans-serif";
const WHOLE_STEPS = Array.from({ length: 10 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();
const DARK = matchMedia("(prefers-color-scheme: dark)");

interface TrendProps {
  series: Series;
  measure: Measure;
  nameOf(time: number): string;
  width: number;
}

/** A measure over time. It is a canvas, so screen readers get a table in its place. */
export function Trend({ series, measure, nameOf, width }: TrendProps) {
  const { unit, points } = series;
  const frame = useRef<HTMLDivElement>(null);
  const [isDark, setDark] = useState(DARK.matches);
  const [pointed, setPointed] = useState<number | null>();
  const times = points.map(({ time }) => time);
  const values = measure.lines.map(({ of }) => points.map(of));
  // The last count is not final yet, so the way to it is dashed and does not read as a fall.
  const isOpen = measure.isCount && series.isOpen;

  useEffect(() => {
    const follow = () => setDark(DARK.matches);
    DARK.addEventListener("change", follow);
    return () => DARK.removeEventListener("change", follow);
  }, []);

  useLayoutEffect(() => {
    const element = frame.current as HTMLElement;
    const color = (name: string) => getComputedStyle(element).getPropertyValue(name);
    const axis = { stroke: color("--muted"), font: FONT, ticks: { show: false } };
    const tick =
      unit === "day" ? ({ day: "numeric", month: "short" } as const) : ({ month: "short", year: "numeric" } as const);
    const lines = isOpen
      ? [values[0].with(-1, null), values[0].map((value, place) => (place < times.length - 2 ? null : value))]
      : values;
    const options: uPlot.Options = {
      width,
      height: HEIGHT,
      padding: [12, 28, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false } },
      hooks: { setCursor: [({ cursor }) => setPointed(cursor.idx)] },
      scales: { x: { time: false }, y: { range: (_plot, _least, most) => [0, 1.05 * (most || 1)] } },
      axes: [
        {
          ...axis,
          size: 28,
          space: 72,
          // Weeks go by their month's name, so their ticks have to be a month apart.
          incrs: WHOLE_STEPS.filter((step) => unit !== "week" || step >= 5),
          grid: { show: false },
          values: (_plot, places) => places.map((place) => (place in times ? formatDay(times[place], tick) : "")),
        },
        {
          ...axis,
          size: (_plot, labels) => 10 + 7 * Math.max(1, ...(labels ?? []).map(({ length }) => length)),
          space: 40,
          ...(measure.isWhole && { incrs: WHOLE_STEPS }),
          grid: { stroke: color("--line"), width: 1 },
          values: (_plot, ticks) => ticks.map(measure.format),
        },
      ],
      series: [
        {},
        ...lines.map((line, place) => {
          const stroke = color(COLORS[isOpen ? 0 : place]);
          return {
            stroke,
            width: 2,
            dash: place > 0 ? [6, 4] : undefined,
            fill: values.length === 1 ? `${stroke}1a` : undefined,
            // A value between two gaps has no line to show it.
            points: { show: !isOpen && line.includes(null), size: 5, fill: stroke },
          };
        }),
      ],
    };
    const plot = new uPlot(options, [[...times.keys()], ...lines], element);
    return () => plot.destroy();
  }, [JSON.stringify([times, values]), measure, width, isDark]);

  const shown = Math.min(pointed ?? times.length, times.length - 1);
  return (
    <div aria-hidden="true">
      <p class="legend">
        <span class="muted">
          {nameOf(times[shown])}
          {isOpen && shown === times.length - 1 && ", so far"}
        </span>
        {measure.lines.map(({ title }, place) => (
          <span key={title} class="key" style={{ "--color": `var(${COLORS[place]})` }}>
            {title} <strong>{figureOf(measure, values[place][shown])}</strong>
          </span>
        ))}
      </p>
      <div ref={frame} />
    </div>
  );
}

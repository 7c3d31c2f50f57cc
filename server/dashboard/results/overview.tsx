import { useState } from "preact/hooks";
import type { ResultsReply, Series } from "../../http/dashboard/results/replies.js";
import { Chart } from "../components/chart.js";
import { Table } from "../components/table.js";
import { formatDay } from "../frame/format.js";
import { CsvLink } from "./csv-link.js";
import { figureOf, hasUnseenBoxes, type Measure, measuresOf } from "./measures.js";
import { Trend } from "./trend.js";

const NAME_OF: Record<Series["unit"], (time: number) => string> = {
  day: (time) => formatDay(time),
  week: (time) => `Week from ${formatDay(time)}`,
  month: (time) => formatDay(time, { month: "long", year: "numeric" }),
};

export function Overview({ results: { totals, series, range } }: { results: ResultsReply }) {
  const [chosen, setChosen] = useState<Measure>();
  const measures = measuresOf(totals);
  const measure = measures.find((each) => each === chosen) ?? measures[0];
  const { unit, points } = series;
  const caption = `${measure.title} by ${unit}`;
  return (
    <section class="card" aria-label="Overview">
      <div class="measures">
        {measures.map((each) => (
          <button key={each.title} type="button" aria-pressed={each === measure} onClick={() => setChosen(each)}>
            <span class="muted">{each.title}</span> <strong>{figureOf(each, each.lines[0].of(totals))}</strong>{" "}
            <span class="muted">{each.note?.(totals)}</span>
          </button>
        ))}
      </div>
      {points.length > 1 && (
        <>
          <Chart>{(width) => <Trend series={series} measure={measure} nameOf={NAME_OF[unit]} width={width} />}</Chart>
          <div class="unseen">
            <Table
              caption={caption}
              rows={points}
              columns={[
                { title: "When", cell: ({ time }) => NAME_OF[unit](time) },
                ...measure.lines.map(({ title, of }) => ({
                  title,
                  cell: (point: Series["points"][number]) => figureOf(measure, of(point)),
                })),
              ]}
            />
          </div>
        </>
      )}
      <div class="heading">
        <small class="muted">
          {points.length > 1 && `${caption}. `}Days are in UTC.
          {totals.seen === 0
            ? " Boxes seen, clicks and the click rate appear once the script tag shows readers a box."
            : hasUnseenBoxes(totals) && " Imported visits count as views, but not as boxes seen or clicks."}
        </small>
        <CsvLink table="days" range={range} />
      </div>
    </section>
  );
}

import { useState } from "preact/hooks";
import type { PageOrder, PageRow, PositionRow, ResultsReply } from "../../http/dashboard/results/replies.js";
import { Card, Empty } from "../components/layout.js";
import { type Column, Table } from "../components/table.js";
import { countColumn, PAGE_COLUMN, RATE_COLUMN } from "./columns.js";
import { CsvLink } from "./csv-link.js";
import { hasUnseenBoxes } from "./measures.js";

const SHOWN_POSITIONS = 10;
const ORDERS: Record<PageOrder, string> = {
  views: "Most viewed",
  clicks: "Most clicks",
  best: "Best click rate",
  worst: "Worst click rate",
};

export function Pages({ results: { pages, totals, range, leastSeen } }: { results: ResultsReply }) {
  const [chosen, setChosen] = useState<PageOrder>("views");
  const hasRates = totals.seen > 0;
  const orders: PageOrder[] = ["views"];
  if (hasRates || totals.boxViews > 0) orders.push("clicks");
  if (hasRates) orders.push("best", "worst");
  const order = orders.includes(chosen) ? chosen : "views";
  const barOf = ({ views, clicks, sent, seen }: PageRow) =>
    order === "views" ? views : order === "clicks" ? Math.max(clicks, sent) : clicks / seen;
  const columns: Column<PageRow>[] = [PAGE_COLUMN, countColumn("Views", "views")];
  if (hasRates) columns.push(countColumn("Boxes seen", "seen"), countColumn("Clicks", "clicks"), RATE_COLUMN);
  if (hasUnseenBoxes(totals)) columns.push(countColumn("Went\u00a0on by\u00a0box", "sent"));
  const actions = (
    <>
      <select
        aria-label="Order"
        hidden={orders.length === 1}
        value={order}
        onChange={(event) => setChosen(event.currentTarget.value as PageOrder)}
      >
        {orders.map((each) => (
          <option key={each} value={each}>
            {ORDERS[each]}
          </option>
        ))}
      </select>
      <CsvLink table="pages" range={range} />
    </>
  );
  return (
    <Card title="Pages" note="Where readers were, and how each page's own box fared." actions={actions}>
      {pages[order].length > 0 ? (
        <div class="page-table">
          <Table caption={`Pages: ${ORDERS[order]}`} rows={pages[order]} bar={barOf} columns={columns} />
        </div>
      ) : (
        <Empty title="No page yet">
          {order === "best" || order === "worst"
            ? `A page is ranked once its box has been seen ${leastSeen} times. Try a longer period.`
            : "No page has any in this period."}
        </Empty>
      )}
    </Card>
  );
}

export function Positions({ results: { positions, totals, range } }: { results: ResultsReply }) {
  const hasRates = totals.seen > 0;
  const rows = positions.slice(0, SHOWN_POSITIONS);
  const columns: Column<PositionRow>[] = [{ title: "Position", cell: ({ position }) => position }];
  if (hasRates) columns.push(countColumn("Seen", "seen"), countColumn("Clicks", "clicks"), RATE_COLUMN);
  if (hasUnseenBoxes(totals)) columns.push(countColumn("Views led to", "boxViews"));
  return (
    <Card
      title="Positions"
      note={hasRates ? "A link counts as seen only once it was on screen." : "Where in the box readers clicked."}
      actions={rows.length > 0 && <CsvLink table="positions" range={range} />}
    >
      {rows.length > 0 ? (
        <Table
          caption="Positions in the box"
          rows={rows}
          bar={({ clicks, seen, boxViews }) => (totals.clicks > 0 ? clicks / (seen || 1) : boxViews)}
          columns={columns}
        />
      ) : (
        <Empty title="No box was seen">This fills once the script tag shows readers a box.</Empty>
      )}
    </Card>
  );
}

import type { DropReason, ResultsReply } from "../../http/dashboard/results/replies.js";
import { Card } from "../components/layout.js";
import { Table } from "../components/table.js";
import { countColumn } from "./columns.js";
import { CsvLink } from "./csv-link.js";

const MEANINGS: Record<DropReason, string> = {
  bot: "A crawler or a headless browser.",
  "foreign origin": "The tag runs on an address that is not one of the site's, such as a staging copy.",
  "local copy": "A copy of the site on localhost, which shows boxes and records nothing.",
  "unknown page": "A page outside the catalogue: private, not linked, or not crawled yet.",
  "vote cap": "One visitor or network repeated the same step too often in an hour.",
  "not stored": "The database was unavailable or overloaded.",
};

export function Drops({ results: { drops, range } }: { results: ResultsReply }) {
  if (drops.length === 0) return <Card title="Dropped events" note="None in this period." />;
  return (
    <Card
      title="Dropped events"
      note="These count in no figure, and teach the ranker nothing."
      actions={<CsvLink table="drops" range={range} />}
    >
      <Table<ResultsReply["drops"][number]>
        caption="Dropped events"
        rows={drops}
        columns={[
          {
            title: "Reason",
            cell: ({ reason }) => (
              <>
                <span class="sentence">{reason}</span>
                <div class="muted">{MEANINGS[reason as DropReason]}</div>
              </>
            ),
          },
          countColumn("Events", "count"),
        ]}
      />
    </Card>
  );
}

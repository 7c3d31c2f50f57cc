import { counted } from "../../core/words.js";
import type { PageRow, PathRow, ResultsReply } from "../../http/dashboard/results/replies.js";
import { Card, Empty } from "../components/layout.js";
import { PageLink } from "../components/page-link.js";
import { type Column, Table } from "../components/table.js";
import { countColumn, PAGE_COLUMN } from "./columns.js";
import { CsvLink } from "./csv-link.js";

export function Paths({ results: { paths, arePathsPartial, range, totals } }: { results: ResultsReply }) {
  return (
    <Card
      title="Commonest paths"
      note="From one page to the next, by any link."
      actions={paths.length > 0 && <CsvLink table="paths" range={range} />}
    >
      {paths.length > 0 ? (
        <Table<PathRow>
          caption="Commonest paths"
          rows={paths}
          bar={({ steps }) => steps}
          columns={[
            {
              title: "Path",
              cell: ({ from, to }) => (
                <>
                  <PageLink page={from} /> <span class="muted">→</span> <PageLink page={to} />
                </>
              ),
            },
            countColumn("Steps", "steps"),
            ...(totals.boxViews > 0 ? [countColumn("By the\u00a0box", "byBox")] : []),
          ]}
        />
      ) : (
        <Empty title="No paths yet">No reader has gone from one page to another in this period.</Empty>
      )}
      {arePathsPartial && <small class="muted">Rare paths are not kept, so these counts may be a little low.</small>}
    </Card>
  );
}

const UNLINKED = [
  {
    kind: "orphans",
    table: "orphans",
    title: "Orphans",
    fault: "that no other page links to in its text",
    none: "Every page has a link in another's text.",
    column: countColumn("From the box", "boxViews") as Column<PageRow>,
  },
  {
    kind: "deadEnds",
    table: "dead-ends",
    title: "Dead ends",
    fault: "with no link to another in the text",
    none: "Every page links to another in its text.",
    column: countColumn("Went on", "stepsOut") as Column<PageRow>,
  },
] as const;

export function Unlinked({ results: { unlinked, range } }: { results: ResultsReply }) {
  if (!unlinked) {
    return (
      <Card
        title="Orphans and dead ends"
        note="No page has a link to another in its text, so all are both. Imported pages can list theirs under “links”."
      />
    );
  }
  return (
    <div class="columns">
      {UNLINKED.map(({ kind, table, title, fault, none, column }) => {
        const { count, rows } = unlinked[kind];
        if (count === 0) return <Card key={kind} title={title} note={none} />;
        const shown = count > rows.length ? " The most viewed come first." : "";
        const note = `${counted(count, "page")} ${fault}.${shown}`;
        return (
          <Card key={kind} title={title} note={note} actions={<CsvLink table={table} range={range} />}>
            <Table
              caption={title}
              rows={rows}
              bar={({ views }) => views}
              columns={[PAGE_COLUMN, countColumn("Views", "views"), column]}
            />
          </Card>
        );
      })}
    </div>
  );
}

import { OTHER_LINK } from "./check-row.js";
import { joinList, toCsv } from "./csv-cells.js";
import { FACET_PREFIX, fieldsOf } from "./fields.js";
import type { Fields } from "./formats/format.js";
import type { ExportKind, PageRow, Rows } from "./rows.js";

type Batches<Row> = AsyncIterable<Row[]> | Iterable<Row[]>;

/**
 * The text of a file that `readRows` reads back as the same rows: JSON Lines, or CSV.
 *
 * @param read Called twice for pages as CSV, whose header must name every facet.
 */
export async function* writeRows<Kind extends ExportKind>(
  kind: Kind,
  read: () => Batches<Rows[Kind]>,
  { csv = false }: { csv?: boolean } = {},
): AsyncGenerator<string> {
  const fields = fieldsOf(kind);
  const columns = fields.filter((field) => field !== "facets");
  const facets = csv && kind === "pages" ? await facetNames(read() as Batches<PageRow>) : [];
  const cellsOf = (record: Fields) => {
    const cells = columns.map((field) => cellOf(record[field]));
    const values = record.facets ? new Map(Object.entries(record.facets)) : undefined;
    return values ? [...cells, ...facets.map((name) => values.get(name))] : cells;
  };

  if (csv) yield toCsv([[...columns, ...facets.map((name) => FACET_PREFIX + name)]]);
  for await (const rows of read()) {
    const records = rows.map((row) => recordOf(row, fields));
    yield csv ? toCsv(records.map(cellsOf)) : records.map((record) => `${JSON.stringify(record)}\n`).join("");
  }
}

async function facetNames(batches: Batches<PageRow>): Promise<string[]> {
  const names = new Set<string>();
  for await (const pages of batches) {
    for (const name of pages.flatMap(({ facets }) => Object.keys(facets))) names.add(name);
  }
  return [...names];
}

function recordOf(row: object, fields: string[]): Fields {
  const values = row as Fields;
  const record: Fields = {};
  for (const field of fields) {
    const value = field === "landing" ? values.from === null || undefined : values[field];
    if (value === undefined || value === null) continue;
    record[field] = field === "time" || field === "published" ? new Date(value as number).toISOString() : value;
  }
  return record;
}

function cellOf(value: unknown): unknown {
  return Array.isArray(value) ? joinList(value.map((item) => item ?? OTHER_LINK)) : value;
}

import { OTHER_LINK } from "./check-row.js";
import { joinList, toCsv } from "./csv-cells.js";
import { FACET_PREFIX, fieldsOf } from "./fields.js";
import type { Fields } from "./formats/format.js";
import type { ExportKind, Rows } from "./rows.js";

type Batches<Row> = AsyncIterable<Row[]> | Iterable<Row[]>;

/** The text of a file that `readRows` reads back as the same rows: JSON Lines, or CSV. */
export async function* writeRows<Kind extends ExportKind>(
  kind: Kind,
  batches: Batches<Rows[Kind]>,
  { csv = false }: { csv?: boolean } = {},
): AsyncGenerator<string> {
  const fields = fieldsOf(kind);
  if (csv && kind === "pages") return yield* writePagesAsCsv(batches, fields);
  if (csv) yield toCsv([fields]);
  for await (const rows of batches) {
    const records = rows.map((row) => recordOf(row, fields));
    yield csv
      ? toCsv(records.map((record) => fields.map((field) => cellOf(record[field]))))
      : records.map((record) => `${JSON.stringify(record)}\n`).join("");
  }
}

/** The header names every facet, so it can be written only after the last page is seen. */
async function* writePagesAsCsv(batches: Batches<object>, allFields: string[]): AsyncGenerator<string> {
  const fields = allFields.filter((field) => field !== "facets");
  const held: Fields[][] = [];
  for await (const pages of batches) held.push(pages.map((page) => recordOf(page, allFields)));
  const facetsOf = (record: Fields) => new Map(Object.entries(record.facets ?? {}));
  const names = [...new Set(held.flat().flatMap((record) => [...facetsOf(record).keys()]))];
  yield toCsv([[...fields, ...names.map((name) => FACET_PREFIX + name)]]);
  for (const records of held) {
    yield toCsv(
      records.map((record) => {
        const facets = facetsOf(record);
        return [...fields.map((field) => cellOf(record[field])), ...names.map((name) => facets.get(name))];
      }),
    );
  }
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

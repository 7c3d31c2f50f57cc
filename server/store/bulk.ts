import { CompiledQuery, PostgresAdapter, type RawBuilder, sql } from "kysely";
import type { Database } from "./schema.js";

type Rows = readonly unknown[][];

/** How rows travel to a database. All else in a statement is the same for both. */
interface Carrier {
  /** How many of the rows that are left go into the next statement. */
  take(left: number): number;
  /** Statements of one shape have the same text. The two carriers share no shape. */
  shape(count: number): number;
  source(table: string, columns: readonly string[], count: number): RawBuilder<unknown>;
  parameters(rows: Rows): unknown[];
}

/** SQLite keeps a statement prepared, and binds values quickly. */
const BY_VALUE: Carrier = {
  // Powers of two keep the number of distinct statements small.
  take: (left) => Math.min(256, 2 ** Math.floor(Math.log2(left))),
  shape: (count) => count,
  source: (_, columns, count) => sql`values ${sql.join(Array(count).fill(sql`(${sql.join(columns.map(() => 0))})`))}`,
  parameters(rows) {
    const values: unknown[] = [];
    for (const row of rows) for (const value of row) values.push(storable(value));
    return values;
  },
};

/** PostgreSQL takes longer to plan a list of values than to store it, so it gets one statement, with an array a column. */
const BY_COLUMN: Carrier = {
  take: (left) => left,
  shape: () => 0,
  source(table, columns) {
    // The second argument only lends the column's type to the first.
    const arrayOf = (column: string) => sql`coalesce(${0}, array[(null::${sql.table(table)}).${sql.id(column)}])`;
    return sql`select ${sql.join(columns.map((column) => sql`unnest(${arrayOf(column)})`))}`;
  },
  parameters: (rows) => rows[0].map((_, column) => asArray(rows.map((row) => storable(row[column])))),
};

/** Without escapes, a JSON array differs from PostgreSQL's only in its brackets, and is far quicker to write. */
function asArray(values: unknown[]): unknown {
  // `unnest` fills a short column up with nulls.
  if (values.every((value) => value === null)) return "{}";
  if (values.some(ArrayBuffer.isView)) return values;
  const json = JSON.stringify(values);
  return json.includes("\\") ? values : `{${json.slice(1, -1)}}`;
}

/**
 * Makes a function that inserts rows, given as arrays in the order of `columns`, and counts those that it wrote.
 * Building a query costs Kysely more than running it costs the database, so each statement is compiled once.
 *
 * @param onConflict SQL of our own that both databases read alike.
 */
export function bulkInsert(table: string, columns: readonly string[], onConflict = "") {
  const names = sql.join(columns.map((column) => sql.id(column)));
  const texts = new Map<number, string>();

  function statementFor(db: Database, carrier: Carrier, count: number): string {
    let text = texts.get(carrier.shape(count));
    if (!text) {
      const source = carrier.source(table, columns, count);
      text = sql`insert into ${sql.table(table)} (${names}) ${source} ${sql.raw(onConflict)}`.compile(db).sql;
      texts.set(carrier.shape(count), text);
    }
    return text;
  }

  return async (db: Database, rows: Rows): Promise<number> => {
    const carrier = db.getExecutor().adapter instanceof PostgresAdapter ? BY_COLUMN : BY_VALUE;
    let written = 0;
    for (let start = 0; start < rows.length; ) {
      const part = rows.slice(start, start + carrier.take(rows.length - start));
      const query = CompiledQuery.raw(statementFor(db, carrier, part.length), carrier.parameters(part));
      written += Number((await db.executeQuery(query)).numAffectedRows);
      start += part.length;
    }
    return written;
  };
}

/** PostgreSQL refuses NUL in text. */
function storable(value: unknown): unknown {
  return typeof value === "string" && value.includes("\0") ? value.replaceAll("\0", "") : (value ?? null);
}

/** The last of the rows that share a key, since one upsert may not touch a row twice. */
export function lastByKey<Row>(rows: readonly Row[], keyOf: (row: Row) => unknown): Row[] {
  return [...new Map(rows.map((row) => [keyOf(row), row])).values()];
}

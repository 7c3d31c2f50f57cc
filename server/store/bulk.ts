import { CompiledQuery, sql } from "kysely";
import type { Database } from "./schema.js";

const ROWS_PER_STATEMENT = 256;

/**
 * Makes a function that inserts rows, given as arrays in the order of `columns`, and counts those that it wrote.
 * Building a query costs Kysely more than running it costs the database, so each statement is compiled once.
 *
 * @param onConflict SQL of our own that both databases read alike.
 */
export function bulkInsert(table: string, columns: readonly string[], onConflict = "") {
  const compiled = new WeakMap<object, Map<number, string>>();

  function statementFor(db: Database, rowCount: number): string {
    const dialect = db.getExecutor().adapter;
    const texts = compiled.get(dialect) ?? new Map<number, string>();
    let text = texts.get(rowCount);
    if (!text) {
      const row = sql`(${sql.join(columns.map(() => 0))})`;
      const names = sql.join(columns.map((column) => sql.id(column)));
      const rows = sql.join(Array.from({ length: rowCount }, () => row));
      text = sql`insert into ${sql.table(table)} (${names}) values ${rows} ${sql.raw(onConflict)}`.compile(db).sql;
      compiled.set(dialect, texts.set(rowCount, text));
    }
    return text;
  }

  return async (db: Database, rows: readonly unknown[][]): Promise<number> => {
    let written = 0;
    for (let start = 0; start < rows.length; ) {
      // Powers of two keep the number of distinct statements small.
      const count = Math.min(ROWS_PER_STATEMENT, 2 ** Math.floor(Math.log2(rows.length - start)));
      const parameters: unknown[] = [];
      for (const end = start + count; start < end; start++) {
        for (const value of rows[start]) parameters.push(storable(value));
      }
      const { numAffectedRows } = await db.executeQuery(CompiledQuery.raw(statementFor(db, count), parameters));
      written += Number(numAffectedRows);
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

/** Reads a table in batches, each starting after the last row of the one before. */
export async function* inBatches<Row>(read: (last: Row | undefined) => Promise<Row[]>): AsyncGenerator<Row[]> {
  for (let rows = await read(undefined); rows.length > 0; rows = await read(rows.at(-1))) yield rows;
}

const VALUES_PER_LIST = 1000;

/** Runs a query with an `in` list on a part of the values at a time, as both databases limit its length. */
export async function byParts<Value, Row>(
  values: Iterable<Value>,
  read: (part: Value[]) => Promise<Row[]>,
): Promise<Row[]> {
  const distinct = [...new Set(values)];
  const parts: Row[][] = [];
  for (let start = 0; start < distinct.length; start += VALUES_PER_LIST) {
    parts.push(await read(distinct.slice(start, start + VALUES_PER_LIST)));
  }
  return parts.flat();
}

import { sql } from "kysely";
import { DesirepathError } from "../core/errors.js";
import { bulkInsert } from "./bulk.js";
import type { Connection } from "./connect.js";
import { markEverything, readMarks } from "./marks.js";
import { MIGRATIONS, migrateTo, refuseNewer } from "./migrations/migrate.js";
import type { Database, DatabaseKind, Schema } from "./schema.js";

// A backup is JSON Lines that either database can read: a header, batches of rows, and a last line with their count.

const FORMAT = "desirepath-backup";
const CHARACTERS_PER_LINE = 1_000_000;
const ROWS_PER_READ = 1000;

type Line =
  | { format: string; version: number }
  | { table: string; columns: string[]; rows: unknown[][] }
  | { end: { rows: number } };

function tablesAt(version: number): [keyof Schema, "kept" | "derived"][] {
  return MIGRATIONS.slice(0, version).flatMap(({ tables }) => Object.entries(tables) as [keyof Schema, "kept"][]);
}

export function backupStore({ db, kind }: Connection) {
  return {
    /** Gives `use` the lines of one moment's data, while others go on writing. Counts the rows. */
    async dump(use: (lines: AsyncIterable<string>) => Promise<void>): Promise<number> {
      const snapshot = db.transaction().setAccessMode("read only").setIsolationLevel("repeatable read");
      let count = 0;
      async function* lines(transaction: Database): AsyncGenerator<string> {
        yield `${JSON.stringify({ format: FORMAT, version: MIGRATIONS.length })}\n`;
        for (const [table, keeping] of tablesAt(MIGRATIONS.length)) {
          if (keeping === "derived") continue;
          for await (const { columns, rows } of batchesOf(recordsOf(transaction, kind, table))) {
            count += rows.length;
            yield `{"table":"${table}","columns":${JSON.stringify(columns)},"rows":[${rows}]}\n`;
          }
        }
        yield `${JSON.stringify({ end: { rows: count } })}\n`;
      }
      await snapshot.execute((transaction) => use(lines(transaction)));
      return count;
    },

    /** Replaces everything, or on any fault nothing. An older backup is loaded as it was, then migrated. */
    restore: (lines: AsyncIterable<string>, { replace }: { replace: boolean }): Promise<number> =>
      db.transaction().execute(async (transaction) => {
        const before = await readMarks(transaction);
        if (!replace && Math.max(before.pages, before.content, await ordersIn(transaction)) > 0) {
          throw new DesirepathError(
            "not-empty",
            "This database already holds a site. Restore into a new one, or add --replace.",
          );
        }
        let tables: Map<string, unknown> | undefined;
        let count = 0;
        for await (const text of lines) {
          const line = parse(text);
          if (!tables) {
            if (!("format" in line) || line.format !== FORMAT) throw damaged("it does not begin like one");
            refuseNewer(line.version, "backup");
            for (const table of [...tablesAt(MIGRATIONS.length).map(([name]) => name), "desirepath_versions"]) {
              await transaction.schema.dropTable(table).execute();
            }
            await migrateTo(line.version, transaction, kind);
            tables = new Map(tablesAt(line.version));
          } else if ("table" in line && tables.has(line.table)) {
            count += await bulkInsert(line.table, line.columns)(
              transaction,
              line.rows.map((row) => row.map(fromJson)),
            );
          } else if ("end" in line && line.end.rows === count) {
            await migrateTo(MIGRATIONS.length, transaction, kind);
            await markEverything(transaction, before.sequence);
            return count;
          } else throw damaged("some of its rows are missing or changed");
        }
        throw damaged("it ends too soon");
      }),
  };
}

/** Kysely streams SQLite's rows one at a time, with several promises for each, so they are read by their numbers. */
async function* recordsOf(db: Database, kind: DatabaseKind, table: keyof Schema): AsyncGenerator<object[]> {
  const query = db.selectFrom(table).selectAll();
  if (kind === "postgres") {
    for await (const { rows } of db.getExecutor().stream<object>(query.compile(), ROWS_PER_READ)) yield rows;
    return;
  }
  const rowid = sql<number>`rowid`;
  const next = query.orderBy(rowid).limit(ROWS_PER_READ);
  for (let after = -1; ; ) {
    const rest = next.where(rowid, ">", after);
    const records = await rest.execute();
    yield records;
    if (records.length < ROWS_PER_READ) return;
    ({ after } = await rest
      .clearSelect()
      .select(rowid.as("after"))
      .offset(ROWS_PER_READ - 1)
      .executeTakeFirstOrThrow());
  }
}

async function* batchesOf(reads: AsyncIterable<object[]>): AsyncGenerator<{ columns: string[]; rows: string[] }> {
  let batch = { columns: [] as string[], rows: [] as string[] };
  let characters = 0;
  for await (const records of reads) {
    for (const record of records) {
      if (batch.rows.length === 0) batch.columns = Object.keys(record);
      const row = JSON.stringify(Object.values(record).map(toJson));
      batch.rows.push(row);
      characters += row.length;
      if (characters < CHARACTERS_PER_LINE) continue;
      yield batch;
      batch = { columns: [], rows: [] };
      characters = 0;
    }
  }
  if (batch.rows.length > 0) yield batch;
}

async function ordersIn(db: Database): Promise<number> {
  return (await db.selectFrom("orders").select(sql`1`.as("one")).limit(1).execute()).length;
}

function toJson(value: unknown): unknown {
  return Buffer.isBuffer(value) ? { base64: value.toString("base64") } : value;
}

function fromJson(value: unknown): unknown {
  return typeof value === "object" && value !== null
    ? Buffer.from((value as { base64: string }).base64, "base64")
    : value;
}

function parse(text: string): Line {
  try {
    return Object(JSON.parse(text));
  } catch {
    throw damaged("a line of it is not JSON");
  }
}

export function damaged(cause: string): DesirepathError {
  return new DesirepathError(
    "bad-backup",
    `That is not a whole Desirepath backup: ${cause}. Nothing was changed; use another copy.`,
  );
}

import type { CreateTableBuilder, Kysely } from "kysely";
import type { DatabaseKind } from "../schema.js";

/** A released migration is never edited: it describes its own version of the tables, not today's. */
export interface Migration {
  /** The tables that it creates, and whether a backup holds their rows or the engine can derive them. */
  tables: Record<string, "kept" | "derived">;
  up(db: Kysely<unknown>, kind: DatabaseKind): Promise<void>;
}

type ColumnType = "integer" | "bigint" | "real" | "text" | "bytes";

/** Columns are `not null` unless their type ends in `?`. */
export async function createTable(
  db: Kysely<unknown>,
  kind: DatabaseKind,
  table: { name: string; key: string[]; columns: Record<string, ColumnType | `${ColumnType}?`> },
): Promise<void> {
  // SQLite's `integer` has 64 bits, and only a key of exactly that type needs no index of its own.
  const types = {
    integer: "integer",
    bigint: kind === "sqlite" ? "integer" : "bigint",
    real: "double precision",
    text: "text",
    bytes: kind === "sqlite" ? "blob" : "bytea",
  } as const;
  let builder: CreateTableBuilder<string, string> = db.schema.createTable(table.name);
  for (const [name, type] of Object.entries(table.columns)) {
    builder = builder.addColumn(name, types[type.replace("?", "") as ColumnType], (column) =>
      type.endsWith("?") ? column : column.notNull(),
    );
  }
  await builder.addPrimaryKeyConstraint(`${table.name}_primary`, table.key).execute();
}

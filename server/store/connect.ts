import { existsSync } from "node:fs";
import { join } from "node:path";
import { Kysely } from "kysely";
import { DesirepathError, messageOf } from "../core/errors.js";
import { MINUTE } from "../core/time.js";
import { migrate } from "./migrations/migrate.js";
import type { Database, DatabaseKind, Schema } from "./schema.js";

export const SQLITE_FILE = "desirepath.db";

export interface StoreLocation {
  /** The folder of the SQLite file, and of scratch files. */
  data: string;
  /** Selects PostgreSQL. */
  databaseUrl?: string;
  /** How long a write waits for another writer. */
  lockWait?: number;
}

export interface Connection {
  db: Database;
  kind: DatabaseKind;
  /** Whether it is known that nobody else had the database open before. */
  wasAlone: boolean;
}

/** Opens the database, creating it or bringing it up to this version. */
export async function connect({ data, databaseUrl, lockWait = 2 * MINUTE }: StoreLocation): Promise<Connection> {
  const kind = databaseUrl ? "postgres" : "sqlite";
  // SQLite deletes this file when its last connection closes.
  const wasAlone = !databaseUrl && !existsSync(join(data, `${SQLITE_FILE}-wal`));
  let db: Database | undefined;
  try {
    const dialect = databaseUrl
      ? (await import("./postgres.js")).postgresDialect(databaseUrl, lockWait)
      : (await import("./sqlite.js")).sqliteDialect(join(data, SQLITE_FILE), lockWait);
    db = new Kysely<Schema>({ dialect });
    await migrate(db, kind);
    return { db, kind, wasAlone };
  } catch (error) {
    await db?.destroy();
    if (error instanceof DesirepathError) throw error;
    const [cause] = messageOf(error).split("\n →");
    throw new DesirepathError(
      "database-unavailable",
      `Cannot open ${databaseUrl ? "the PostgreSQL database" : `the database in ${data}`}: ${cause}. ${remedyFor(kind, cause)}`,
    );
  }
}

function remedyFor(kind: DatabaseKind, cause: string): string {
  if (kind === "postgres")
    return "Check DESIREPATH_DATABASE_URL, that the server runs, and that the database is Desirepath's own.";
  return /NODE_MODULE_VERSION|bindings file/.test(cause)
    ? "SQLite's native part is missing, or is for another Node. Allow its install script, and run: npm rebuild better-sqlite3"
    : "Check that the folder is writable and has room, or name another with --data.";
}

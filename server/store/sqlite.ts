import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type TransactionSettings,
} from "kysely";
import { LRUCache } from "lru-cache";

/** A writer that began as a reader fails at once if another wrote meanwhile, so writers take the lock first. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection, settings?: TransactionSettings): Promise<void> {
    await connection.executeQuery(
      CompiledQuery.raw(settings?.accessMode === "read only" ? "begin" : "begin immediate"),
    );
  }
}

export function sqliteDialect(path: string, lockWait: number): Dialect {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const file = new Sqlite(path, { timeout: lockWait });
  file.pragma("journal_mode = WAL");
  file.pragma("synchronous = FULL");
  // Erased rows must not linger in the file's free pages.
  file.pragma("secure_delete = ON");
  file.pragma(`journal_size_limit = ${64 * 1024 * 1024}`);

  const statements = new LRUCache<string, Sqlite.Statement>({ max: 100, memoMethod: (text) => file.prepare(text) });
  const database: SqliteDatabase = {
    close: () => file.close(),
    prepare(text) {
      // SQLite rolls back by itself on a full disk; a second rollback would fail and hide that cause.
      return statements.memo(text === "rollback" && !file.inTransaction ? "select 1" : text);
    },
  };
  return Object.assign(new SqliteDialect({ database }), { createDriver: () => new ImmediateDriver({ database }) });
}

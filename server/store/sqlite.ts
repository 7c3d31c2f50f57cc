import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  SqliteDialect,
  type SqliteDialectConfig,
  SqliteDriver,
  type TransactionSettings,
} from "kysely";
import { LRUCache } from "lru-cache";

const PRAGMAS = [
  "journal_mode = WAL",
  "synchronous = FULL",
  // Erased rows must not linger in the file's free pages.
  "secure_delete = ON",
  // In kB, for each thread's connection. The system caches the file too.
  "cache_size = -4000",
  `journal_size_limit = ${64 * 1024 * 1024}`,
];

const LONGEST_PAUSE = 25;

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
  const file = new Sqlite(path, { timeout: 0 });
  const statements = new LRUCache<string, Sqlite.Statement>({ max: 100, memoMethod: (text) => file.prepare(text) });
  const config: SqliteDialectConfig = {
    database: {
      close: () => file.close(),
      // SQLite rolls back by itself on a full disk; a second rollback would fail and hide that cause.
      prepare: (text) => statements.memo(text === "rollback" && !file.inTransaction ? "select 1" : text),
    },
    async onCreateConnection(connection) {
      waitForLocks(connection, lockWait);
      for (const pragma of PRAGMAS) await connection.executeQuery(CompiledQuery.raw(`pragma ${pragma}`));
    },
  };
  return Object.assign(new SqliteDialect(config), { createDriver: () => new ImmediateDriver(config) });
}

/** Not SQLite's own busy timeout: ending a thread that waits in there, as closing or exiting does, aborts the process. */
function waitForLocks(connection: DatabaseConnection, lockWait: number): void {
  const execute = connection.executeQuery.bind(connection);
  connection.executeQuery = async (query) => {
    const deadline = Date.now() + lockWait;
    for (let pause = 1; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
      try {
        return await execute(query);
      } catch (error) {
        const isBusy = error instanceof Sqlite.SqliteError && error.code.startsWith("SQLITE_BUSY");
        if (!isBusy || Date.now() > deadline) throw error;
        await sleep(pause);
      }
    }
  };
}

import { type Kysely, sql } from "kysely";
import { DesirepathError } from "../../core/errors.js";
import type { Database, DatabaseKind } from "../schema.js";
import { siteAndLog } from "./001-site-and-log.js";
import { reports } from "./002-reports.js";
import { studies } from "./003-studies.js";
import type { Migration } from "./migration.js";

/** A database's version is how many of these it has had. */
export const MIGRATIONS: Migration[] = [siteAndLog, reports, studies];

const MIGRATION_LOCK = 0x64657369;

export async function migrate(db: Database, kind: DatabaseKind): Promise<void> {
  // Looking first keeps a start from waiting on the write lock, which a long import may hold.
  if ((await versionOf(db, kind)) === MIGRATIONS.length) return;
  await db.transaction().execute((transaction) => migrateTo(MIGRATIONS.length, transaction, kind));
}

export async function migrateTo(target: number, transaction: Database, kind: DatabaseKind): Promise<void> {
  if (kind === "postgres") await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(transaction);
  await transaction.schema
    .createTable("desirepath_versions")
    .ifNotExists()
    .addColumn("version", "integer", (column) => column.primaryKey())
    .execute();
  for (let version = await versionOf(transaction, kind); version < target; version++) {
    await MIGRATIONS[version].up(transaction as Kysely<unknown>, kind);
    await transaction
      .insertInto("desirepath_versions")
      .values({ version: version + 1 })
      .execute();
  }
}

export function refuseNewer(version: number, what: string): void {
  if (version <= MIGRATIONS.length) return;
  throw new DesirepathError(
    "newer-format",
    `This ${what} was written by a newer Desirepath (format ${version}; this one reads up to ${MIGRATIONS.length}). ` +
      "Upgrade the desirepath package. Nothing was changed.",
  );
}

async function versionOf(db: Database, kind: DatabaseKind): Promise<number> {
  const found =
    kind === "sqlite"
      ? sql`select 1 from sqlite_master where name = 'desirepath_versions'`
      : sql`select 1 from pg_tables where tablename = 'desirepath_versions' and schemaname = current_schema()`;
  if ((await found.execute(db)).rows.length === 0) return 0;
  const version = Math.max(
    0,
    ...(await db.selectFrom("desirepath_versions").selectAll().execute()).map((row) => row.version),
  );
  refuseNewer(version, "database");
  return version;
}

import { sql } from "kysely";
import { expect, it, onTestFinished } from "vitest";
import { connect } from "../../server/store/connect.js";
import { newFolder } from "../support/scratch-files.js";

it("syncs every commit to a write-ahead log, on a SQLite without the race that 3.51.3 mended", async () => {
  const { db } = await connect({ data: newFolder() });
  onTestFinished(() => db.destroy());
  const { rows } =
    await sql<any>`select *, sqlite_version() as version from pragma_journal_mode, pragma_synchronous`.execute(db);
  expect(rows[0]).toMatchObject({ journal_mode: "wal", synchronous: 2 });
  expect(rows[0].version.localeCompare("3.51.3", "en", { numeric: true })).toBeGreaterThanOrEqual(0);
});

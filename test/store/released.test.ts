import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";
import { connect } from "../../server/store/connect.js";
import { cli, exported } from "../support/cli.js";
import { describeOnBothDatabases } from "../support/databases.js";
import { startTestEngine } from "../support/engine.js";
import { newFolder } from "../support/scratch-files.js";

// Each folder holds what a released version wrote. Add one for each new format, and never change or remove one.
const FORMATS = readdirSync("test/fixtures").filter((name) => name.startsWith("format-"));

describe.each(FORMATS)("%s", (format) => {
  const file = (name: string) => join("test/fixtures", format, name);
  const { origin, ownerToken, readerToken, rows, exports } = JSON.parse(readFileSync(file("expected.json"), "utf8"));

  async function expectWhole({ data, databaseUrl }) {
    const { db } = await connect({ data, databaseUrl });
    onTestFinished(() => db.destroy());
    for (const table of Object.keys(rows)) {
      expect(
        (
          await db
            .selectFrom(table as any)
            .selectAll()
            .execute()
        ).length,
        table,
      ).toBeGreaterThanOrEqual(rows[table]);
    }
    for (const kind of Object.keys(exports)) {
      expect(await exported(kind, data, { DESIREPATH_DATABASE_URL: databaseUrl })).toMatchObject(exports[kind]);
    }

    const site = await startTestEngine({ data, databaseUrl, token: undefined, retentionDays: 1e6 });
    onTestFinished(site.close);
    await site.engine.ready();
    const request = { url: `${origin}/bridges/old`, algorithm: "markov", limit: 9 };
    const { body } = await site.post("recommendations", request, { authorization: `Bearer ${ownerToken}` });
    expect(body.items.map(({ url }) => url.split("/").at(-1))).toSatisfy(
      ([pinned, ...rest]) => pinned === "pier" && rest.toSorted().join() === "cable,imported,truss",
    );
    const history = (await site.post("history", { token: readerToken })).body;
    expect(history).toMatchObject({ views: [{ position: 2 }, {}], ratings: [{ rating: 7.5 }], lists: [{}] });
  }

  it("opens its database whole", async () => {
    const data = newFolder();
    writeFileSync(join(data, "desirepath.db"), gunzipSync(readFileSync(file("desirepath.db.gz"))));
    await expectWhole({ data, databaseUrl: "" });
  });

  describeOnBothDatabases("its backup", (newLocation) => {
    it("restores whole", async () => {
      const location = await newLocation();
      await cli(["restore", file("site.backup"), "--data", location.data], {
        DESIREPATH_DATABASE_URL: location.databaseUrl,
      });
      await expectWhole(location);
    });
  });
});

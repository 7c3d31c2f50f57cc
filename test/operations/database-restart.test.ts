import { exec } from "node:child_process";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { exported, serving } from "../support/cli.js";
import { describeOnPostgres } from "../support/databases.js";
import { OWNER, postTo } from "../support/engine.js";
import { importSmallSite, startLoad } from "../support/load.js";
import { at } from "../support/small-site.js";

const RESTART = process.env.DESIREPATH_TEST_POSTGRES_RESTART;

// vitest.config.mjs runs this file after all the others, whose connections it would cut.
describeOnPostgres("two instances", (newLocation) => {
  it("serve every box and lose nothing while the database crashes and restarts", async ({ skip }) => {
    if (!RESTART) return skip("set DESIREPATH_TEST_POSTGRES_RESTART to a command that restarts the server");
    const location = await newLocation();
    const env = { DESIREPATH_DATABASE_URL: location.databaseUrl };
    await importSmallSite(location);
    const servers = await Promise.all([1, 2].map(() => serving(["serve", "--data", location.data], { env })));
    onTestFinished(async () => void (await Promise.all(servers.map((server) => server.stop("SIGKILL")))));
    for (const server of servers) await server.ready();

    let turn = 0;
    const load = startLoad(() => servers[turn++ % 2].url);
    onTestFinished(load.stop);
    await load.more(200);
    let restarted = false;
    const restarting = promisify(exec)(RESTART).finally(() => {
      restarted = true;
    });
    while (!restarted) {
      expect(
        (await postTo(servers[turn % 2].url, "recommendations", { url: at("bridges/1") }, OWNER)).body.items,
      ).toHaveLength(5);
    }
    await restarting;
    await servers[0].stop("SIGKILL");
    await load.more(200);
    await load.stop();

    expect(load.statuses).toContain(503);
    expect(load.statuses).not.toContain(500);
    expect(load.audit(await exported("visits", location.data, env))).toEqual({ lost: [], repeated: 0 });
  });
});

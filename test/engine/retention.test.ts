import { expect, it, onTestFinished } from "vitest";
import { withStore } from "../../server/store/store.js";
import { exported } from "../support/cli.js";
import { OWNER, startTestEngine } from "../support/engine.js";
import { newFolder } from "../support/scratch-files.js";
import { at, PAGE_CONTENTS } from "../support/small-site.js";

it("unlinks an expired visitor by itself, and goes on learning from their steps", async () => {
  const data = newFolder();
  await withStore({ data }, async ({ imports }) => {
    await imports.pages([PAGE_CONTENTS]);
    await imports.visits([[0, 17].map((page) => ({ id: `ada-${page}`, visitor: "ada", page, time: 1000 + page }))]);
  });
  const site = await startTestEngine({ data, retentionDays: 1e-9 });
  onTestFinished(site.close);
  await expect.poll(async () => (await site.post("api/history", { visitor: "ada" }, OWNER)).body.views).toEqual([]);
  await site.engine.ready();
  expect(await site.box({ url: at("bridges/1"), algorithm: "markov", limit: 1 })).toEqual([at("circuits/6")]);
  expect(JSON.stringify(await exported("visits", data))).not.toMatch(/"ada/);
});

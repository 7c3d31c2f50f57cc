import { expect, it, onTestFinished } from "vitest";
import { exported, serving } from "../support/cli.js";
import { OWNER, postTo } from "../support/engine.js";
import { importSmallSite, startLoad } from "../support/load.js";
import { newFolder } from "../support/scratch-files.js";
import { at } from "../support/small-site.js";

it("loses no acknowledged view, rating or edit in 50 kills under load, and counts a retry once", {
  timeout: 300_000,
}, async () => {
  const data = newFolder();
  await importSmallSite({ data });
  let server = await serving(["serve", "--data", data]);
  await server.ready();
  const load = startLoad(() => server.url);
  onTestFinished(load.stop);
  const rules = async () => (await fetch(`${server.url}/desirepath/dashboard/api/rules`, { headers: OWNER })).json();

  for (let kill = 0; kill < 50; kill++) {
    const { token } = (await postTo(server.url, "consent", { consent: true })).body;
    await load.more(10 + ((kill * 7) % 40));
    expect((await postTo(server.url, "rating", { token, url: at("bridges/1"), rating: 5 }, OWNER)).status).toBe(200);
    const edit = { type: "addRule", rule: { boost: ["/engines/**"], by: 2 + kill } };
    const saved = await postTo(server.url, "dashboard/api/content", { basedOn: (await rules()).version, edit }, OWNER);
    expect(saved.status).toBe(200);
    await server.stop("SIGKILL");
    server = await serving(["serve", "--data", data]);
  }
  await load.more(20);
  await load.stop();
  await server.ready();
  expect((await rules()).rules).toHaveLength(50);
  expect(await server.stop()).toBe(0);

  expect(load.audit(await exported("visits", data))).toEqual({ lost: [], repeated: 0 });
  expect(await exported("ratings", data)).toHaveLength(50);
});

import { expect, it, onTestFinished } from "vitest";
import { exported, serving } from "../support/cli.js";
import { describeOnBothDatabases } from "../support/databases.js";
import { OWNER, postTo } from "../support/engine.js";
import { importSmallSite, startLoad } from "../support/load.js";
import { at } from "../support/small-site.js";

describeOnBothDatabases("two instances", (newLocation) => {
  it("start together, share readers and one model, and outlive each other", { timeout: 120_000 }, async () => {
    const location = await newLocation();
    const { data, databaseUrl } = location;
    const env = { DESIREPATH_DATABASE_URL: databaseUrl };
    const start = (name) => serving(["serve", "--data", databaseUrl ? `${data}/${name}` : data], { env });
    const [one, two] = await Promise.all([start("one"), start("two")]);
    onTestFinished(async () => void (await Promise.all([one.stop("SIGKILL"), two.stop("SIGKILL")])));
    const box = async ({ url }, body) =>
      (await postTo(url, "recommendations", body, OWNER)).body.items.map((item) => item.url);

    await importSmallSite(location);
    for (const each of [one, two]) await expect.poll(() => box(each, { url: at("bridges/1") })).toHaveLength(5);
    const builds = () => `${one.output.stderr}${two.output.stderr}`.match(/Learned from 18 pages/g);
    await expect.poll(builds).toHaveLength(1);

    const { token } = (await postTo(one.url, "consent", { consent: true })).body;
    const step = { type: "view", id: "a-first-step", url: at("circuits/4"), from: at("bridges/1"), seconds: 5 };
    await postTo(two.url, "events", { token, events: [step] });
    expect((await postTo(one.url, "history", { token })).body.views).toMatchObject([{ url: at("circuits/4") }]);
    await expect
      .poll(async () => (await box(one, { url: at("bridges/1"), algorithm: "markov" }))[0])
      .toBe(at("circuits/4"));

    let turn = 0;
    const load = startLoad(() => [one, two][turn++ % 2].url);
    onTestFinished(load.stop);
    await load.more(200);
    await one.stop("SIGKILL");
    await load.more(200);
    await load.stop();
    expect(load.audit(await exported("visits", data, env))).toEqual({ lost: [], repeated: 0 });
    await expect.poll(() => two.output.stderr).toMatch(/18 pages and \d{3,} views/);
  });
});

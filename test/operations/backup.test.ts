import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, it, onTestFinished } from "vitest";
import { cli, exported, serving } from "../support/cli.js";
import { describeOnBothDatabases } from "../support/databases.js";
import { OWNER, postTo, startTestEngine } from "../support/engine.js";
import { importSmallSite, startLoad } from "../support/load.js";
import { newFolder } from "../support/scratch-files.js";
import { at, PAGES } from "../support/small-site.js";

describeOnBothDatabases("backup", (newLocation) => {
  it("takes all that was acknowledged, under load, and moves it to SQLite and back", async () => {
    const run = async ({ data, databaseUrl }, ...args) => {
      const result = await cli([...args, "--data", data], { DESIREPATH_DATABASE_URL: databaseUrl });
      expect(result).toMatchObject({ code: 0 });
    };
    const [source, between, target] = [
      await newLocation(),
      { data: newFolder(), databaseUrl: "" },
      await newLocation(),
    ];
    const [first, second] = [join(source.data, "first.backup"), join(source.data, "second.backup")];
    await importSmallSite(source);
    const server = await serving(["serve", "--data", source.data], {
      env: { DESIREPATH_DATABASE_URL: source.databaseUrl },
    });
    onTestFinished(() => server.stop("SIGKILL"));
    await server.ready();
    const { token } = (await postTo(server.url, "consent", { consent: true })).body;
    await postTo(server.url, "rating", { token, url: at("engines/1"), rating: 7.5 });
    const load = startLoad(() => server.url, 4);
    await load.more(200);
    const before = [...load.acknowledged];
    await run(source, "backup", first);
    await load.stop();
    expect(load.acknowledged.size).toBeGreaterThan(before.length);

    await run(between, "restore", first);
    await run(between, "backup", second);
    await run(target, "restore", second);
    const env = { DESIREPATH_DATABASE_URL: target.databaseUrl };
    const restored = await exported("visits", target.data, env);
    const original = await exported("visits", source.data, { DESIREPATH_DATABASE_URL: source.databaseUrl });
    expect(restored.map(({ id }) => id.replace("~", ""))).toEqual(expect.arrayContaining(before));
    expect(restored).toEqual(expect.arrayContaining(original.slice(0, before.length)));

    const moved = await serving(["serve", "--data", target.data], { env });
    onTestFinished(() => moved.stop("SIGKILL"));
    await moved.ready();
    expect((await postTo(moved.url, "rating", { token, url: at("engines/1") })).body.rating).toBe(7.5);
  });
});

it("restores neither over a site nor from a damaged file, and changes nothing", async () => {
  const data = newFolder();
  await importSmallSite({ data });
  const file = join(data, "site.backup");
  await cli(["backup", file, "--data", data]);
  expect((await cli(["restore", file, "--data", data])).stderr).toMatch(/already holds a site.*--replace/);

  const whole = readFileSync(file);
  const lines = gunzipSync(whole).toString().trim().split("\n");
  for (const [bytes, cause] of [
    [whole.subarray(0, whole.length / 2), /unexpected end of file/],
    [gzipSync(lines.slice(0, -1).join("\n")), /ends too soon/],
    [gzipSync(lines.toSpliced(1, 1).join("\n")), /rows are missing/],
    [gzipSync(lines.join("\n").replace(/"version":\d+/, '"version":999')), /newer Desirepath/],
  ] as const) {
    writeFileSync(file, bytes);
    expect(await cli(["restore", file, "--replace", "--data", data])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(cause),
    });
  }
  expect(await exported("pages", data)).toHaveLength(18);
});

it("brings an engine that was left running to the restored data", async () => {
  const site = await startTestEngine({}, { pages: PAGES });
  onTestFinished(site.close);
  const file = join(site.data, "site.backup");
  const read = (path, count) => site.post("api/visits", Array(count).fill({ url: at(path), time: Date.now() }), OWNER);
  await cli(["backup", file, "--data", site.data]);
  await read("engines/2", 50);
  await cli(["restore", file, "--replace", "--data", site.data]);
  await read("circuits/3", 2);
  await expect
    .poll(() => site.box({ url: at("bridges/1"), algorithm: "popular", limit: 1 }))
    .toEqual([at("circuits/3")]);
});

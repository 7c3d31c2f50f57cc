import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { isoTime, webAddress } from "../../server/cli/flags.js";
import { cli, exported, serving } from "../support/cli.js";
import { postTo } from "../support/engine.js";
import { importSmallSite } from "../support/load.js";
import { newFolder } from "../support/scratch-files.js";
import { at } from "../support/small-site.js";

it("imports visits all or nothing, once, and reports those of unknown pages", async () => {
  const data = newFolder();
  await importSmallSite({ data });
  const file = join(data, "visits.csv");
  const good = `visitor,url,time\nada,${at("bridges/1")},1700000000\nada,${at("bridges/1")},1700000000\nada,${at("secret")},1700000009\n`;
  const run = (...flags) => cli(["import", "visits", file, "--data", data, ...flags]);

  writeFileSync(file, `${good}ada,${at("bridges/2")},teatime\n`);
  expect(await run()).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(/visits\.csv.*5.*teatime/) });
  expect(await exported("visits", data)).toEqual([]);
  expect((await run("--skip-bad-rows")).stdout).toMatch(
    /2 new or changed.*1 row for unknown pages.*secret.*1 bad row/s,
  );
  writeFileSync(file, good);
  expect((await run()).stdout).toContain("0 new or changed");

  const rows = await exported("visits", data);
  expect(rows).toHaveLength(2);
  writeFileSync(file, (await cli(["export", "visits", "--csv", "--data", data])).stdout);
  expect((await run()).stdout).toContain("Read 2 rows: 0 new or changed");

  expect((await cli(["strike", "2023-11-14", "2023-11-15", "--data", data])).stdout).toContain("Struck out 2 views");
  expect(await exported("visits", data)).toEqual([]);
  await cli(["strike", "2023-11-14", "2023-11-15", "--undo", "--data", data]);
  expect(await exported("visits", data)).toEqual(rows);
});

it("imports several files in one command", async () => {
  const data = newFolder();
  await importSmallSite({ data });
  const files = [2, 1].map((page) => {
    const file = join(data, `${page}.csv`);
    writeFileSync(file, `url,time\n${at(`bridges/${page}`)},170000000${page}\n`);
    return file;
  });
  const { stdout } = await cli(["import", "visits", ...files, "--data", data]);
  expect(stdout).toBe(files.map((file) => `${file}: Read 1 row: 1 new or changed.\n`).join(""));
});

it("reads addresses as people type them", () => {
  const typed = ["example.org", "example.org:8443/a", "localhost:3000", "127.0.0.1:80/a", "http://example.org"];
  expect(typed.map(webAddress)).toEqual([
    "https://example.org/",
    "https://example.org:8443/a",
    "http://localhost:3000/",
    "http://127.0.0.1/a",
    "http://example.org",
  ]);
  for (const text of ["public", "../www", "/var/www", "ftp://example.org", "me@example.org", ""]) {
    expect(() => webAddress(text)).toThrow("Give a web address");
  }
});

it("takes only days that exist", () => {
  expect(isoTime("2028-02-29T23:00-02:00")).toBe(Date.UTC(2028, 2, 1, 1));
  for (const text of ["2027-02-29", "2027-04-31T10:00Z", "2027-13-01", "2027-03-01T10:00", "1 March"]) {
    expect(() => isoTime(text), text).toThrow("Give a date");
  }
});

it("shows a generated token once, and replaces it while serving", async () => {
  const data = newFolder();
  const env = { DESIREPATH_TOKEN: "" };
  let server = await serving(["serve", "--data", data], { env });
  onTestFinished(() => server.stop());
  const status = async (token) =>
    (await postTo(server.url, "api/visits", [], { authorization: `Bearer ${token}` })).status;
  await expect.poll(() => server.output.stderr).toMatch(/token.*: \S{32}/);
  const [, first] = /token.*: (\S{32})/.exec(server.output.stderr)!;
  await server.stop();

  server = await serving(["serve", "--data", data], { env });
  expect(await status(first)).toBe(200);
  expect(server.output.stderr).not.toContain("token");
  await expect.poll(() => server.output.stdout).toContain("nothing is crawled. Add --site");
  const second = (await cli(["token", "--data", data], env)).stdout.trim();
  const editor = (await cli(["token", "--editor", "--data", data], env)).stdout.trim();
  await expect
    .poll(async () => [await status(first), await status(second), await status(editor)])
    .toEqual([401, 200, 403]);

  const taken = await cli(["serve", "--port", new URL(server.url).port, "--data", join(data, "other")]);
  expect(taken).toMatchObject({ code: 1, stderr: expect.stringContaining("Choose another with --port") });
  expect(existsSync(join(data, "other"))).toBe(false);
});

it.for([
  [["serve", "--port", "0", "--site", "./public"], {}, /a web address, such as https:\/\/example\.org/],
  [["serve", "--port", "eighty"], {}, /whole number from 0 to 65535/],
  [["serve", "--port", "0", "--scorer", "absent.js"], {}, /absent\.js.*Check its path/s],
  [["export", "visits"], {}, /no database in .*--data/],
  [["import", "pages", "absent.csv"], {}, /absent\.csv/],
  [["import", "people", "a.csv"], {}, /pages, visits/],
  [["token"], { DESIREPATH_DATABASE_URL: "mysql://127.0.0.1/x" }, /postgres:\/\//],
] as const)("fails on %j with the cause and no stack trace", async ([args, env, message]) => {
  const { code, stderr } = await cli([...args, "--data", join(newFolder(), "new")], env);
  expect(code).toBe(1);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

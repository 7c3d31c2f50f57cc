import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, it, onTestFinished } from "vitest";
import { createWriteQueue } from "../../server/engine/readers/write-queue.js";
import { withStore } from "../../server/store/store.js";
import { exported, serving } from "../support/cli.js";
import { OWNER, postTo, startTestEngine } from "../support/engine.js";
import { importSmallSite, startLoad } from "../support/load.js";
import { newFolder } from "../support/scratch-files.js";
import { at, ORIGIN, PAGES } from "../support/small-site.js";

const visit = () => [{ url: at("bridges/1"), time: Date.now() }];

async function serveSmallSite() {
  const data = newFolder();
  await importSmallSite({ data });
  const server = await serving(["serve", "--data", data]);
  onTestFinished(() => server.stop("SIGKILL"));
  await server.ready();
  return { data, server };
}

it("on SIGTERM answers every request that it took, and stores none that it did not answer", async () => {
  const { data, server } = await serveSmallSite();
  const load = startLoad(() => server.url);
  await load.more(200);
  expect(await server.stop("SIGTERM")).toBe(0);
  await load.stop();
  const rows = await exported("visits", data);
  expect(load.audit(rows)).toEqual({ lost: [], repeated: 0 });
  expect(rows).toHaveLength(load.acknowledged.size);
});

it("serves boxes and the host's pages while the database is locked, and recovers", async () => {
  const after = (app) => app.get("/page", (_request, response) => response.send("the host's"));
  const site = await startTestEngine({}, { pages: PAGES, after });
  onTestFinished(site.close);
  const locker = new Sqlite(join(site.data, "desirepath.db"));
  locker.exec("begin immediate");

  let refusal;
  const writing = site.post("api/visits", visit(), OWNER).then((reply) => {
    refusal = reply;
  });
  expect(await site.box({ url: at("bridges/1") })).toHaveLength(5);
  expect(await (await fetch(`${site.url}/page`)).text()).toBe("the host's");
  expect(refusal).toBeUndefined();
  await writing;
  expect([refusal.status, refusal.headers.get("retry-after")]).toEqual([503, "2"]);

  locker.close();
  expect((await site.post("api/visits", visit(), OWNER)).status).toBe(200);
});

it("stops cleanly while a write and a rebuild wait for a lock", async () => {
  const { data, server } = await serveSmallSite();
  const locker = new Sqlite(join(data, "desirepath.db"));
  onTestFinished(() => void locker.close());
  const site = await startTestEngine({ data });
  locker.exec("begin immediate");
  const importing = site.engine.import("visits", visit()).catch(({ message }) => message);
  expect((await postTo(server.url, "api/visits", visit(), OWNER)).status).toBe(503);
  await site.close();
  expect(await importing).toMatch(/stopped before it was done/);
  expect(await server.stop()).toBe(0);
});

it("records views of stored pages before its first model is built", async () => {
  const data = newFolder();
  await importSmallSite({ data });
  // Another instance is at work on the model.
  await withStore({ data }, (store) => store.leases.take("build", "another"));
  const site = await startTestEngine({ data });
  onTestFinished(site.close);
  const events = [{ type: "view", id: "an-early-view", url: at("bridges/1"), seconds: 0 }];
  expect((await site.post("events", { events }, { origin: ORIGIN })).status).toBe(204);
  expect([(await fetch(`${site.url}/desirepath/ready`)).status, await site.box({ url: at("bridges/1") })]).toEqual([
    503,
    [],
  ]);
});

it.runIf(process.platform === "linux")("serves boxes while nothing can be written to disk, and recovers", async () => {
  const { data, server } = await serveSmallSite();
  const limitFileSize = (bytes) => execFileSync("prlimit", [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
  const load = startLoad(() => server.url);
  onTestFinished(load.stop);
  await load.more(50);
  limitFileSize(0);
  await expect.poll(() => load.statuses).toContain(503);
  expect((await postTo(server.url, "recommendations", { url: at("bridges/1") })).body.items).toHaveLength(5);
  limitFileSize("unlimited");
  await load.more(50);
  await load.stop();
  expect(load.statuses).not.toContain(500);
  expect(load.audit(await exported("visits", data))).toEqual({ lost: [], repeated: 0 });
});

it("serves from the last model while the training thread crashes, and recovers", async () => {
  const folder = newFolder();
  const [scorer, trap] = [join(folder, "scorer.mjs"), join(folder, "trap")];
  writeFileSync(
    scorer,
    `import { existsSync } from "node:fs";
     if (existsSync(${JSON.stringify(trap)})) process.exit(1);
     export default { name: "short-titles", score: () => 1 };`,
  );
  const site = await startTestEngine({ scorers: [scorer] }, { pages: PAGES });
  onTestFinished(site.close);
  const health = async () => (await fetch(`${site.url}/desirepath/health`, { headers: OWNER })).json();

  writeFileSync(trap, "");
  const many = Array.from({ length: 300 }, (_, n) => ({ url: PAGES[n % 18].url, time: Date.now() + n }));
  await site.post("api/visits", many, OWNER);
  await expect
    .poll(health)
    .toMatchObject({ status: "degraded", failing: { "Building the model": expect.any(String) } });
  expect(await site.box({ url: at("bridges/1") })).toHaveLength(5);
  rmSync(trap);
  await expect.poll(health).toMatchObject({ status: "ok" });
  expect(site.logged.join()).toContain("18 pages and 300 views");
});

it("shares one commit among the writes that wait, and refuses more than it can hold", async () => {
  const commits: { size: number; finish(): void }[] = [];
  const queue = createWriteQueue(
    ({ visits }) => new Promise((finish) => commits.push({ size: visits.length, finish })),
  );
  const add = () => queue.add({ visits: [{ id: "a", page: 0, time: 0 }] });
  const first = add();
  await expect.poll(() => commits).toHaveLength(1);
  const waiting = Array.from({ length: 5000 }, add);
  await expect(add()).rejects.toMatchObject({ code: "overloaded" });
  commits[0].finish();
  await first;
  await expect.poll(() => commits.map(({ size }) => size)).toEqual([1, 5000]);
  commits[1].finish();
  await Promise.all(waiting);
});

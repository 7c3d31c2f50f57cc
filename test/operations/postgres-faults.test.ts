import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { describeOnPostgres } from "../support/databases.js";
import { OWNER, startTestEngine } from "../support/engine.js";
import { at, PAGES } from "../support/small-site.js";

/** Passes connections on to the database, until `silence` makes the open ones swallow all that they get. */
async function startRelay(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const { hostname, port } = url;
  const pairs = new Set<any>();
  const server = createServer((near) => {
    const far = connect(Number(port || 5432), hostname);
    for (const socket of [near, far])
      socket.on("error", () => {}).on("close", () => [near, far].map((each) => each.destroy()));
    near.pipe(far).pipe(near);
    pairs.add([near, far]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  url.host = `127.0.0.1:${(server.address() as any).port}`;
  const silence = () => {
    for (const [near, far] of pairs) near.unpipe(far).resume();
  };
  return { databaseUrl: url.href, silence, close: () => void server.close() };
}

describeOnPostgres("an engine", (newLocation) => {
  it("takes names that differ only in half an emoji, and gets over connections that fall silent", async () => {
    const relay = await startRelay((await newLocation()).databaseUrl);
    const site = await startTestEngine({ databaseUrl: relay.databaseUrl }, { pages: PAGES });
    onTestFinished(() => site.close().then(relay.close));
    const write = async (...visitors) => {
      const rows = visitors.map((visitor) => ({ visitor, url: at("bridges/1"), time: Date.now() }));
      return (await site.post("api/visits", rows, OWNER)).status;
    };
    expect(await write("x\ud83d", "x\ud83e")).toBe(200);

    relay.silence();
    expect(await site.box({ url: at("bridges/1") })).toHaveLength(5);
    await expect.poll(() => write("ada")).toBe(200);
    await expect.poll(() => site.logged.join()).toContain("no answer came");
  });
});

import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { exported } from "../support/cli.js";
import { OWNER, READER, startTestEngine } from "../support/engine.js";
import { at, ORIGIN, PAGES } from "../support/small-site.js";

let site;
beforeAll(async () => {
  site = await startTestEngine(
    { identify: ({ headers }) => headers["x-login"] && { toString: () => headers["x-login"] } },
    { pages: PAGES },
  );
});
afterAll(() => site.close());

const view = (path: string, fields = {}) => ({ type: "view", id: randomUUID(), url: at(path), seconds: 0, ...fields });
const send = (events, credentials = {}, headers = {}) =>
  site.post("events", { ...credentials, events }, { origin: ORIGIN, ...headers });
const history = async (credentials, headers = {}) => (await site.post("history", credentials, headers)).body;
// Read by another process: closing one of SQLite's files in this one would drop the engine's locks on it.
const storedBytes = () =>
  execFileSync("cat", readdirSync(site.data), { cwd: site.data, maxBuffer: 2 ** 28 }).toString("latin1");

async function newReader() {
  return { consent: true, token: (await site.post("consent", { consent: true })).body.token };
}

describe("consent", () => {
  it("gives an HttpOnly cookie on the site's host, and a token elsewhere", async () => {
    const { headers, body } = await site.post("consent", { consent: true, sameHost: true }, { origin: ORIGIN });
    expect(body).toEqual({ personal: true });
    expect(headers.get("set-cookie")).toMatch(/^desirepath_id=[\w.-]{40,};.*HttpOnly; Secure; SameSite=Lax$/);
    const cookie = headers.get("set-cookie").split(";")[0];
    await send([view("bridges/1")], {}, { cookie });
    await send([view("bridges/2")], { consent: false }, { cookie });
    expect((await history({}, { cookie })).views).toMatchObject([{ url: at("bridges/1") }]);
    expect((await site.post("consent", { consent: true })).headers.get("set-cookie")).toBeNull();
  });

  it("knows nobody under Global Privacy Control", async () => {
    const gpc = { "sec-gpc": "1" };
    const reply = await site.post("consent", { consent: true, sameHost: true }, gpc);
    expect([reply.body, reply.headers.get("set-cookie")]).toEqual([{ personal: false }, null]);
    const reader = await newReader();
    await send([view("bridges/1")], reader, gpc);
    expect((await history(reader)).views).toEqual([]);
  });

  it("accepts no id that it did not sign", async () => {
    const reader = await newReader();
    await send([view("bridges/1")], reader);
    const [id, signature] = reader.token.split(".");
    const other = (await newReader()).token.split(".")[1];
    for (const token of [id, `${id}.`, `${id}.${other}`, `${id}x.${signature}`]) {
      expect((await history({ consent: true, token })).views).toEqual([]);
    }
    expect((await history(reader)).views).toHaveLength(1);
  });

  it("follows a login across devices, with consent only, and not from another site's page", async () => {
    const login = { "x-login": "member-7" };
    await send([view("engines/1")], {}, login);
    await send([view("engines/2")], await newReader(), login);
    expect((await history(await newReader(), login)).views).toMatchObject([{ url: at("engines/2") }]);
    await site.post("erase", { consent: true }, { ...login, origin: "https://other.example" });
    await site.post("erase", { consent: true }, { ...login, origin: "null", "sec-fetch-site": "cross-site" });
    expect((await site.post("api/history", { visitor: "member-7" }, OWNER)).body.views).toHaveLength(1);
  });

  it("erases on withdrawal: from the box at once, and from the files with the next model", async () => {
    const reader = await newReader();
    const [name] = reader.token.split(".");
    await send([view("circuits/1", { seconds: 90 }), view("circuits/2", { seconds: 90 })], reader);
    await site.post("rating", { ...reader, url: at("circuits/3"), rating: 10 });
    await site.engine.ready();
    const box = (visitor) =>
      site.post("recommendations", { url: at("nowhere"), visitor, limit: 18 }, OWNER).then(({ body }) => body);
    expect(await box(name)).not.toEqual(await box("stranger"));
    expect(storedBytes()).toContain(name);

    await site.post("consent", { ...reader, consent: false });
    expect(await box(name)).toEqual(await box("stranger"));
    expect(await history(reader)).toEqual({ views: [], ratings: [], lists: [], orders: [] });
    await site.engine.ready();
    expect(storedBytes()).not.toContain(name);
  });
});

describe("events", () => {
  it("stores time, chain, source and order", async () => {
    const walk = async (reader) => {
      const second = view("engines/5", { from: at("engines/4") });
      const items = ["engines/3", "engines/5", "engines/6"].map(at);
      await send([view("engines/4", { search: true })], reader);
      await send(
        [{ type: "list", id: randomUUID(), url: at("engines/4"), source: "recommendation", items, clicked: 2 }],
        reader,
      );
      await site.post("api/visits", [], OWNER);
      await send([second], reader);
      await send([{ ...second, seconds: 1e9 }], reader);
      await site.post("api/visits", [], OWNER);
    };
    const [first, second] = [await newReader(), await newReader()];
    await walk(first);
    await walk(second);
    const rows = (await exported("visits", site.data)).filter(({ visitor }) => second.token.startsWith(visitor));
    expect(rows).toMatchObject([
      { url: at("engines/4"), source: "search", chain: 1, seconds: 0 },
      { url: at("engines/5"), from: at("engines/4"), source: "recommendation", position: 2, chain: 2, seconds: 3600 },
    ]);
    expect(rows[1].list).toEqual(["engines/3", "engines/5", "engines/6"].map(at));
  });

  it("stores no address of a page outside the catalogue, nor of a reader", async () => {
    const headers = { "x-forwarded-for": "203.0.113.77", referer: "https://search.example/?q=embarrassing" };
    const events = [view("reset?token=s3cr3t"), view("bridges/4?session=s3cr3t", { from: at("orders/88128812") })];
    expect((await send(events, await newReader(), headers)).body).toEqual({ dropped: { "unknown page": 1 } });
    await site.engine.ready();
    expect(storedBytes() + site.logged.join()).not.toMatch(/s3cr3t|88128812|embarrassing|203\.0\.113/);
    expect(await site.box({ url: at("nowhere"), limit: 100 })).toHaveLength(18);
  });

  it.each([
    ["bot", view("bridges/1"), { "user-agent": "Mozilla/5.0 (compatible; Googlebot/2.1)" }],
    ["foreign origin", view("bridges/1"), { origin: "https://staging.site.example" }],
    ["foreign origin", view("", { url: "https://staging.site.example/bridges/1" }), { origin: "null" }],
    ["local copy", view("", { url: "http://localhost:8080/bridges/1" }), { origin: "http://localhost:8080" }],
  ])("drops an event for the reason: %s", async (reason, event, headers) => {
    expect(await send([event], {}, headers)).toMatchObject({ status: 202, body: { dropped: { [reason]: 1 } } });
  });

  it("takes the running total of a counted view, even if that comes under a bot's name", async () => {
    const [reader, event] = [await newReader(), view("bridges/5")];
    await send([event], reader);
    await send([{ ...event, seconds: 8 }], reader, { "user-agent": "Mozilla/5.0 HeadlessChrome/140.0.0.0" });
    expect((await history(reader)).views).toMatchObject([{ seconds: 8 }]);
  });

  it("caps the votes of one visitor, and of one network whatever its ids", async () => {
    const loop = (count) => Array.from({ length: count }, () => view("circuits/6", { from: at("bridges/6") }));
    const from = (address) => ({ "x-forwarded-for": `192.0.2.1, ${address}` });
    expect((await send(loop(12), await newReader(), from("198.51.100.1"))).body.dropped).toEqual({ "vote cap": 2 });
    const admitted = loop(50);
    expect((await send(admitted, {}, from("198.51.100.2"))).status).toBe(204);
    expect((await send(loop(5), await newReader(), from("198.51.100.3"))).body.dropped).toEqual({ "vote cap": 5 });
    expect((await send([{ ...admitted[0], seconds: 30 }], {}, from("198.51.100.2"))).status).toBe(204);
    expect((await send(loop(5), {}, from("198.51.101.3"))).status).toBe(204);
  });

  it("lets a rating change the very next corridor", async () => {
    const reader = await newReader();
    const firstTopic = async () =>
      (await site.post("corridor", { ...reader, url: at(""), corridor: "all", limit: 3 })).body.items.map(
        ({ url }) => url.split("/")[3],
      );
    await site.post("rating", { ...reader, url: at("bridges/1"), rating: 0 });
    const reply = await site.post("rating", { ...reader, url: at("engines/1"), rating: 10 });
    expect(reply.body).toEqual({ rating: 10, corridors: [{ id: "category:engines", title: "engines" }] });
    expect(await firstTopic()).toEqual(["engines", "engines", "engines"]);
    expect((await site.post("rating", { url: at("engines/1"), rating: 10 })).status).toBe(403);
  });

  it("answers no input with a 500", async () => {
    const { token } = await newReader();
    const odd = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.string({ unit: "binary" }));
    const mostly = (usual) => fc.oneof({ arbitrary: usual, weight: 12 }, { arbitrary: odd, weight: 1 });
    const url = mostly(
      fc.oneof(
        fc.constantFrom(...PAGES.map((page) => page.url)),
        fc.webUrl(),
        fc.string().map(at),
        fc.string().map((text) => `/${text}`),
      ),
    );
    const id = mostly(fc.constantFrom("aaaaaaaa", "bbbbbbbb", "cccccccc"));
    const number = mostly(fc.oneof(fc.nat(3), fc.double({ min: 0 })));
    const event = fc.record({
      type: fc.constantFrom("view", "list"),
      id,
      url,
      from: url,
      seconds: number,
      source: fc.constant("search"),
      items: fc.array(url, { minLength: 1, maxLength: 3 }),
      clicked: mostly(fc.constant(1)),
    });
    const body = fc.record(
      {
        consent: mostly(fc.constant(true)),
        token: mostly(fc.constant(token)),
        url,
        trail: fc.array(url, { maxLength: 2 }),
        links: fc.array(url, { maxLength: 2 }),
        events: fc.array(event, { maxLength: 2 }),
        rating: number,
        language: mostly(fc.string()),
        corridor: mostly(fc.constantFrom("all", "category:engines", "__proto__:x")),
        cursor: fc.base64String(),
      },
      { requiredKeys: ["url", "events", "corridor", "links"] },
    );
    const route = fc.constantFrom(
      "events",
      "events",
      "recommendations",
      "rating",
      "corridor",
      "interest",
      "history",
      "consent",
    );
    const origin = fc.constantFrom(ORIGIN, "null", "x", "https://[", "file://");
    let accepted = 0;
    await fc.assert(
      fc.asyncProperty(
        route,
        fc.oneof({ arbitrary: body.map((value) => JSON.stringify(value)), weight: 9 }, fc.json(), fc.string()),
        origin,
        async (path, text, from) => {
          const response = await fetch(`${site.url}/desirepath/${path}`, {
            method: "POST",
            body: text,
            headers: { ...READER, origin: from },
          });
          expect(response.status, await response.text()).toBeLessThan(500);
          if (response.ok) accepted++;
        },
      ),
      { seed: 7, numRuns: 600 },
    );
    expect(accepted).toBeGreaterThan(150);
  });
});

it("limits each address's requests, believing only a trusted proxy's word, and never the owner's", async () => {
  const limited = await startTestEngine({ rateLimit: 2 });
  const status = async (headers) => (await limited.post("recommendations", { url: at("a") }, headers)).status;
  const statuses: number[] = [];
  for (const claimed of [1, 2, 3])
    statuses.push(await status({ "x-forwarded-for": `192.0.2.${claimed}, 198.51.100.1` }));
  statuses.push(
    await status({ "x-forwarded-for": "198.51.100.2" }),
    await status({ "x-forwarded-for": "198.51.100.1", ...OWNER }),
  );
  await limited.close();
  expect(statuses).toEqual([200, 200, 429, 200, 200]);
});

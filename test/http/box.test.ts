import { writeFileSync } from "node:fs";
import { join } from "node:path";
import cookieParser from "cookie-parser";
import express from "express";
import helmet from "helmet";
import request from "supertest";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { OWNER, READER, startTestEngine } from "../support/engine.js";
import { at, ORIGIN, PAGES } from "../support/small-site.js";

const ALGORITHMS = "auto by cf fz by-printed cf-printed fz-printed related popular trending markov session-knn".split(
  " ",
);

let site;
beforeAll(async () => {
  site = await startTestEngine(
    {},
    {
      pages: PAGES,
      before: (app) => app.use(helmet(), express.json(), cookieParser()),
      after(app, engine) {
        app.get("/plain", (_request, response) =>
          response.set("Cache-Control", "public, max-age=60").send("same for all"),
        );
        app.get("/bridges/:n", async (request, response) => {
          const items = await engine.recommend(request, { limit: 3 });
          response.set("Cache-Control", "public, s-maxage=600, max-age=60").json(items);
        });
        app.use("/blog", engine);
      },
    },
  );
});
afterAll(() => site.close());

describe("POST /recommendations", () => {
  it("gives a stranger a fitting box, with no cookie, that no cache may keep", async () => {
    const { body, headers } = await site.post("recommendations", { url: at("bridges/1?utm_source=mail#top") });
    expect(body.items.map(({ url }) => url).sort()).toEqual([2, 3, 4, 5, 6].map((n) => at(`bridges/${n}`)));
    expect(body.items[0]).toEqual({
      url: expect.any(String),
      title: expect.stringMatching(/^On bridges/),
      score: expect.any(Number),
      reason: expect.stringMatching(/\w+ \w+/),
    });
    expect(headers.get("cache-control")).toBe("private, no-store");
    expect(headers.get("set-cookie")).toBeNull();
  });

  it.each(ALGORITHMS)("fills the box with %s, also for an unknown page and visitor", async (algorithm) => {
    const box = await site.box({ algorithm, url: at("bridges/1"), trail: [at("bridges/2"), at("nowhere")], limit: 50 });
    expect(new Set(box).size).toBe(16);
    expect(box).not.toContain(at("bridges/1"));
    expect(box).not.toContain(at("bridges/2"));
    expect(await site.box({ algorithm, url: at("nowhere"), visitor: "nobody" })).toHaveLength(5);
  });

  it("reads a body that the host's own parser took first", async () => {
    const { body } = await request(site.app)
      .post("/desirepath/recommendations")
      .send({ url: at("engines/1"), limit: 2 });
    expect(body.items).toHaveLength(2);
  });

  it("works under a sub-path", async () => {
    await request(site.app).get("/blog/desirepath/widget.js").expect(200);
    await request(site.app)
      .post("/blog/desirepath/recommendations")
      .send({ url: at("engines/1") })
      .expect(200);
  });

  it("lets only the owner name a visitor or an algorithm", async () => {
    const url = at("bridges/1");
    expect((await site.post("recommendations", { url, visitor: "ada" })).status).toBe(401);
    expect((await site.post("recommendations", { url, algorithm: "cf" })).status).toBe(401);
    expect(
      (await site.post("recommendations", { url, visitor: "ada" }, { authorization: "Bearer guess" })).status,
    ).toBe(401);
    expect((await site.post("recommendations", { url }, { authorization: "Bearer a-login-proxy" })).status).toBe(200);
    expect((await site.post("recommendations", { url }, { authorization: "Basic YTpi" })).status).toBe(200);
  });

  it.each([
    [{}, /"url"/],
    [{ url: at("a"), limit: -1 }, /"limit"/],
    [{ url: at("a"), trail: Array(1001).fill("x") }, /"trail".*1000/],
    [{ url: "x".repeat(5000) }, /"url".*4096/],
    [{ url: at("a"), algorithm: "magic" }, /no algorithm named "magic".*markov/],
  ])("names what is wrong with bad request %#", async (body, message) => {
    expect(await site.post("recommendations", body, OWNER)).toMatchObject({
      status: 400,
      body: { error: expect.stringMatching(message) },
    });
  });

  it("refuses a body that is too large", async () => {
    expect((await site.post("recommendations", { url: "x".repeat(300_000) })).status).toBe(413);
  });

  it("lets the site's pages and local copies read the reply, and no other site", async () => {
    const allowed = async (origin) =>
      (await site.post("recommendations", { url: "http://localhost:8080/bridges/1" }, { origin })).headers.get(
        "access-control-allow-origin",
      );
    expect(await allowed(ORIGIN)).toBe(ORIGIN);
    expect(await allowed("https://www.site.example")).toBe("https://www.site.example");
    expect(await allowed("http://localhost:8080")).toBe("http://localhost:8080");
    expect(await allowed("http://site.example")).toBeNull();
    expect(await allowed("https://other.example")).toBeNull();
    expect(await site.box({ url: "http://localhost:8080/bridges/1" })).toEqual(
      await site.box({ url: at("bridges/1") }),
    );
  });
});

describe("in a host app", () => {
  it("leaves the host's other replies as they are", async () => {
    const { headers } = await request(site.app).get("/plain").set(READER);
    expect(headers["cache-control"]).toBe("public, max-age=60");
    expect(headers).not.toHaveProperty("set-cookie");
    expect(site.app.get("trust proxy")).toBe(false);
  });

  it("renders a box on the server, whatever Host says, and marks that reply private", async () => {
    const { body, headers } = await request(site.app)
      .get("/bridges/1")
      .set({ host: "evil.example", referer: at("bridges/2") });
    expect(body).toHaveLength(3);
    for (const { url } of body) expect(url).toMatch(/^https:\/\/site\.example\/bridges\/[3-6]$/);
    expect(headers["cache-control"]).toBe("private, max-age=60");
  });

  it("serves the script to any site despite helmet", async () => {
    const { headers } = await request(site.app).get("/desirepath/widget.js").expect(200);
    expect(headers).toMatchObject({ "cross-origin-resource-policy": "cross-origin", "content-encoding": "gzip" });
    await request(site.app).get("/desirepath/widget.js").set("if-none-match", headers.etag).expect(304);
  });
});

describe("the owner's routes", () => {
  it.each(["api/visits", "api/rank", "api/history", "api/erase"])("%s needs the token", async (route) => {
    expect((await site.post(route, {})).status).toBe(401);
  });

  it("counts posted visits in the very next box, and a retry once", async () => {
    const visits = ["a", "b", "c"].flatMap((visitor) => [
      { visitor, url: at("engines/2"), time: "2027-01-01T10:00:00Z" },
      { visitor, url: at("circuits/5"), time: "2027-01-01T10:01:00Z" },
    ]);
    const reply = await site.post("api/visits", [...visits, { url: at("orders/8812"), time: 1_700_000_000 }], OWNER);
    expect(reply.body).toEqual({ accepted: 6, unknownPages: 1 });
    expect((await site.box({ url: at("engines/2"), algorithm: "markov" }))[0]).toBe(at("circuits/5"));
    await site.post("api/visits", visits, OWNER);
    expect((await site.post("api/history", { visitor: "a" }, OWNER)).body.views).toHaveLength(2);
  });

  it("stores none of a batch with a bad row, and names the row", async () => {
    const rows = [
      { visitor: "d", url: at("engines/2"), time: 1_700_000_000 },
      { visitor: "d", url: at("engines/3"), time: "soon" },
    ];
    expect(await site.post("api/visits", rows, OWNER)).toMatchObject({
      status: 400,
      body: { error: expect.stringMatching(/2.*soon/) },
    });
    expect((await site.post("api/history", { visitor: "d" }, OWNER)).body.views).toEqual([]);
  });

  it("ranks every URL by predicted rating, unknown ones too", async () => {
    const rate = (topic, rating) => [1, 2, 3].map((n) => ({ visitor: "e", url: at(`${topic}/${n}`), rating }));
    await site.engine.import("ratings", [...rate("engines", 10), ...rate("bridges", 0)]);
    const urls = [at("bridges/6"), at("nowhere"), at("engines/6")];
    const { body } = await site.post("api/rank", { visitor: "e", urls }, OWNER);
    expect(body.items.map(({ url }) => url)).toEqual(urls.toReversed());
  });

  it("serves a picture imported from disk without telling its path, and no other file", async () => {
    const [picture, secret] = [join(site.data, "dot.svg"), join(site.data, "secret.txt")];
    writeFileSync(picture, '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>');
    writeFileSync(secret, "secret");
    const rows = [
      { ...PAGES[0], image: "dot.svg" },
      { ...PAGES[1], image: "secret.txt" },
    ];
    writeFileSync(join(site.data, "pages.json"), JSON.stringify(rows));
    await site.engine.import("pages", join(site.data, "pages.json"));
    const { body } = await site.post("recommendations", { url: at("bridges/3") });
    const images = body.items.flatMap(({ image }) => image ?? []);
    expect(images).toEqual([`/desirepath/image?page=${encodeURIComponent(PAGES[0].url)}`]);
    await request(site.app).get(images[0]).expect(200).expect("content-type", /svg/);
    await request(site.app).get("/desirepath/image").query({ page: PAGES[1].url }).expect(404);
  });

  it("reports health to anyone and metrics to the owner", async () => {
    await request(site.app).get("/desirepath/ready").expect(200);
    await request(site.app).get("/desirepath/health").expect(200, { status: "ok" });
    await request(site.app).get("/desirepath/metrics").expect(401);
    const { text } = await request(site.app).get("/desirepath/metrics").set(OWNER);
    expect(text).toMatch(/^desirepath_pages 18$/m);
    expect(text).toMatch(/^desirepath_dropped_events_total\{reason="unknown page"\} 1$/m);
    expect(text).toMatch(/^desirepath_request_duration_seconds_count\{route="\/recommendations",status="200"\} \d+$/m);
  });
});

import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { assign } from "../../../server/core/experiment.js";
import { hashToken } from "../../../server/engine/keys.js";
import { withStore } from "../../../server/store/store.js";
import { OWNER, startTestEngine } from "../../support/engine.js";
import { EDITOR_TOKEN, ORIGIN } from "./site.js";

const EDITOR = { authorization: `Bearer ${EDITOR_TOKEN}` };
const at = (path: string) => `${ORIGIN}/${path}`;
const page = (path: string, links: string[], title = path) => ({
  url: at(path),
  title,
  text: "tea",
  links: links.map(at),
});
const PAGES = [
  page("hub", ["loop", "end"]),
  page("loop", ["hub"]),
  page("end", [], "=1+1"),
  page("lone", ["hub"], "Café"),
];
const OLD_LOG = [
  { url: at("hub"), time: "2011-03-01T10:00:00Z", visitor: "a-secret-name" },
  { url: at("end"), time: "2011-03-01T10:01:00Z", visitor: "a-secret-name", source: "recommendation", position: 2 },
  { url: at("lone"), time: "2011-03-03T10:00:00Z", visitor: "other" },
];

describe("results and experiments", () => {
  let site;
  const send = (path: string, headers: object, body?: object) =>
    fetch(`${site.url}/desirepath/dashboard/api/${path}`, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      headers: { ...headers },
    });
  const counted = (path: string) =>
    vi.waitFor(async () => {
      const reply = await (await send(path, EDITOR)).json();
      expect(reply.freshness).toBe("current");
      return reply;
    }, 30_000);
  const change = async (action: string, body: object) => (await send(`experiments/${action}`, OWNER, body)).json();
  const boxSize = async (body: object) =>
    (await site.post("recommendations", { url: at("hub"), ...body })).body.items.length;
  const report = (id: string, fields = {}, credentials = {}) =>
    site.post("events", { events: [{ type: "view", id, url: at("hub"), seconds: 0, ...fields }], ...credentials });

  beforeAll(async () => {
    site = await startTestEngine({ site: ORIGIN, crawl: false }, { pages: PAGES, visits: OLD_LOG });
    await withStore({ data: site.data }, (store) =>
      store.settings.update({ editorTokenHash: hashToken(EDITOR_TOKEN) }),
    );
  });
  afterAll(() => site.close());

  it("opens an old log on all time, for an editor too, and names no visitor", async () => {
    const results = await counted("results");
    expect(results).toMatchObject({
      range: "all",
      totals: { views: 3, boxViews: 1, seen: 0, clicks: 0 },
      series: { unit: "day", points: [{ views: 2 }, { views: 0 }, { views: 1 }] },
      positions: [{ position: 2, seen: 0, boxViews: 1 }],
      paths: [{ from: { url: at("hub") }, to: { url: at("end") }, steps: 1, byBox: 1 }],
      unlinked: {
        orphans: { count: 1, rows: [{ page: { url: at("lone") } }] },
        deadEnds: { count: 1, rows: [{ page: { url: at("end") } }] },
      },
    });
    expect(JSON.stringify(results)).not.toContain("secret");
    expect(await counted("results?range=30")).toMatchObject({ totals: { views: 0 }, latest: Date.parse("2011-03-03") });
    expect((await send("results?range=week", EDITOR)).status).toBe(400);
  });

  it("exports CSV in which titles stay text, and a rate without boxes stays empty", async () => {
    const csv = async (table: string) => {
      const bytes = await (await send(`results.csv?range=all&table=${table}`, EDITOR)).arrayBuffer();
      return Buffer.from(bytes).toString().trimEnd().split("\n");
    };
    expect(await csv("pages")).toEqual([
      "\uFEFFurl,title,views,views_from_box,boxes_seen,clicks,click_rate,steps_out,steps_out_by_box",
      `${at("hub")},hub,1,0,0,0,,1,1`,
      `${at("end")},'=1+1,1,1,0,0,,0,0`,
      `${at("lone")},Café,1,0,0,0,,0,0`,
    ]);
    const firstLines = {
      days: "2011-03-01,2,1,0,0,,,",
      positions: "2,0,0,,1",
      paths: `${at("hub")},hub,${at("end")},'=1+1,1,1`,
      orphans: `${at("lone")},Café,1,0,0,0,,0,0`,
      "dead-ends": `${at("end")},'=1+1,1,1,0,0,,0,0`,
    };
    for (const [table, line] of Object.entries(firstLines)) expect((await csv(table))[1]).toBe(line);
  });

  it("lets only the owner change what readers get, to algorithms that exist, one experiment at a time", async () => {
    for (const action of ["start", "stop", "promote", "serve"]) {
      expect((await send(`experiments/${action}`, EDITOR, {})).status).toBe(403);
    }
    expect((await change("start", { control: "auto", challenger: "markof" })).error).toContain('Did you mean "markov"');
    expect((await change("stop", { id: "nothing" })).code).toBe("not-found");
    await change("start", { control: "auto", challenger: "markov" });
    expect((await change("start", { control: "auto", challenger: "none" })).error).toContain("is running");
    expect((await change("serve", { algorithm: "none" })).error).toContain("is running");
    const [{ id }] = (await counted("experiments")).experiments;
    await change("stop", { id });
    expect(await counted("experiments")).toMatchObject({
      algorithm: "auto",
      experiments: [{ id, ended: expect.any(Number), promoted: null }],
    });
  });

  it("counts a view in the arm that it began in, or in none if it began before the experiment", async () => {
    await report("earlier-view");
    await change("start", { control: "none", challenger: "auto" });
    const [record] = (await counted("experiments")).experiments;
    const experiment = { ...record, arms: ["none", "auto"] };
    await report("earlier-view", { seconds: 1, onward: true });
    await report("firstreportlost", { seconds: 600, onward: true });

    // Only a box has a button for consent, so to move or drop such views would favour one arm.
    const ids = Array.from({ length: 60 }, (_, number) => `page-view-${number}`);
    const withBox = ids.filter((id) => assign(experiment, id).algorithm === "auto").slice(0, 8);
    const without = ids.find((id) => assign(experiment, id).algorithm === "none") as string;
    for (const id of withBox) {
      await report(id);
      const { token } = (await site.post("consent", { consent: true })).body;
      await report(id, { onward: true }, { consent: true, token });
      expect(await boxSize({ view: id, consent: true, token })).toBeGreaterThan(0);
    }
    await report(without);
    expect(await boxSize({ view: without })).toBe(0);
    expect((await counted("experiments")).experiments[0]).toMatchObject({
      arms: [
        { views: 1, onward: 0 },
        { views: 8, onward: 8 },
      ],
      verdict: "undecided",
    });

    await change("promote", { id: record.id, arm: "control" });
    expect(await boxSize({ view: withBox[0] })).toBe(0);
    await change("serve", { algorithm: "auto" });
    expect(await boxSize({ view: without })).toBeGreaterThan(0);
  });
});

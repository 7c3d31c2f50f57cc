import { describe, expect, it } from "vitest";
import { seededRandom } from "../../server/core/random.js";
import { DAY } from "../../server/core/time.js";
import { ASIAN_PHRASES } from "../../server/recommend/wording/asian.js";
import { EUROPEAN_PHRASES } from "../../server/recommend/wording/european.js";
import { ENGLISH } from "../../server/recommend/wording/phrases.js";
import type { Scorer } from "../../server/scorers/scorer.js";
import { absolute, buildSite, fixedScorer, NOW, section } from "../support/model.js";

it("names the algorithms when asked for an unknown one", async () => {
  const site = await buildSite([]);
  expect(() => site.box("/", { algorithm: "constructor" })).toThrow(/no algorithm named "constructor".*by, .*related/);
});

it("holds a careless scorer to eligibility, and to finite scores", async () => {
  const site = await buildSite([...section("p", 6), { url: "/draft", status: "hidden" }]);
  const scores = {
    "/draft": 9,
    "/p/0": 8,
    "/p/1": 7,
    "/p/2": -3,
    "/p/3": Number.POSITIVE_INFINITY,
    "/p/4": Number.NaN,
    "/p/5": 1,
  };
  const items = site.items("/p/0", { ...fixedScorer(site, scores), trail: ["/p/1"] });
  expect(items.map(({ title, score }) => [title, score])).toEqual([
    ["/p/3", 1e300],
    ["/p/5", 1],
    ["/p/2", 0],
    ["/p/4", 0],
  ]);
});

it("fills by text, then by category, then by links, each with a true reason", async () => {
  const site = await buildSite([
    { url: "/other" },
    ...section("draft", 5, { status: "listing", links: ["/hub"] }),
    { url: "/hub" },
    { url: "/cousin", categories: ["Energy/Solar"] },
    { url: "/sibling", categories: ["Energy/Wind"] },
    { url: "/alike", text: "rotor" },
    { url: "/here", text: "rotor", categories: ["Energy/Wind"] },
  ]);
  expect(site.items("/here", fixedScorer(site, {})).map(({ title, reason }) => [title, reason])).toEqual([
    ["/alike", "On a similar subject"],
    ["/sibling", "More in Wind"],
    ["/cousin", "From a related topic: Solar"],
    ["/hub", "Often linked on this site"],
    ["/other", "More from this site"],
  ]);
});

it("finds the few pages that are left of many, request after request", async () => {
  const site = await buildSite([...section("old", 3000, { categories: ["All"] }), ...section("kept", 3)]);
  const [recommender, model, rules, query] = site.request("/old/0", { rules: [{ exclude: ["/old/**"] }] });
  const boxAfter = (trail: number[]) =>
    recommender.recommend(model, rules, { ...query, trail }).map(({ page }) => page);
  expect(boxAfter([3000])).toEqual([3001, 3002]);
  expect(boxAfter([])).toEqual([3000, 3001, 3002]);
});

it("leaves out linked and read pages only when asked", async () => {
  const site = await buildSite([{ url: "/here", links: ["/p/0"] }, ...section("p", 3)]);
  site.read("ann", ["/p/1"]);
  expect(site.box("/here", { visitor: "ann" })).toHaveLength(3);
  expect(site.box("/here", { visitor: "ann", excludeLinked: true })).toEqual(["/p/1", "/p/2"]);
  expect(site.box("/here", { visitor: "ann", excludeRead: true })).toEqual(["/p/0", "/p/2"]);
});

describe("languages", async () => {
  const site = await buildSite([
    ...section("pt", 1, { language: "pt-BR" }),
    { url: "/pt/1", language: "pt_PT" },
    ...section("ja", 2, { language: "ja" }),
    { url: "/any" },
  ]);

  it.each([
    ["/pt/0", undefined, ["/pt/1", "/any"]],
    ["/pt/0", "en", ["/pt/1", "/any"]],
    ["/any", undefined, ["/pt/0", "/pt/1", "/ja/0", "/ja/1"]],
    ["/unknown", "ja-JP", ["/ja/0", "/ja/1", "/any"]],
    ["/unknown", "fi", ["/any"]],
  ])("on %s, declared as %s", (path, language, expected) => {
    expect(site.box(path, { language })).toEqual(expected);
  });

  it("word the reasons, with English where there is no table", () => {
    const reasonIn = (language?: string) => site.items("/ja/0", { language }).at(-1)!.reason;
    expect([undefined, "", "de-AT", "fi"].map(reasonIn)).toEqual([
      "このサイトのほかのページ",
      "このサイトのほかのページ",
      "Mehr von dieser Website",
      "More from this site",
    ]);
  });

  it("each name a title wherever English does", () => {
    const naming = (phrases: object) =>
      Object.entries(phrases)
        .filter(([, text]) => text.includes("{}"))
        .map(([kind]) => kind);
    for (const phrases of Object.values({ ...ASIAN_PHRASES, ...EUROPEAN_PHRASES }))
      expect(naming(phrases)).toEqual(naming(ENGLISH));
  });
});

describe("editions of one language", async () => {
  const tags = {
    cn: "zh-CN",
    tw: "zh-TW",
    us: "en",
    odd: "en-AU",
    "en-gb": "en_GB",
    br: "pt-BR",
    pt: "pt-PT",
    bad: "en-1-é",
  };
  const site = await buildSite([
    ...Object.entries(tags).flatMap(([folder, language]) => section(folder, 5, { language, text: "apt" })),
    { url: "/en-ie/stray", language: "en-IE" },
  ]);

  it.each([
    ["/tw/0", undefined, ["tw"]],
    ["/en-gb/0", undefined, ["en-gb"]],
    ["/us/0", undefined, ["bad", "en-ie", "odd", "us"]],
    ["/br/0", undefined, ["br", "pt"]],
    ["/unknown", "zh-HK", ["tw"]],
    ["/unknown", "zh", ["cn"]],
    ["/unknown", "en-GB", ["en-gb"]],
  ])("on %s, declared as %s, are %j", (path, language, folders) => {
    expect(new Set(site.box(path, { language, limit: 50 }).map((other) => other.split("/")[1]))).toEqual(
      new Set(folders),
    );
  });
});

it("names a read page in a reason only while it may be shown", async () => {
  const site = await buildSite([...section("p", 2), { url: "/secret", title: "Costs $& more" }]);
  const because: Scorer = () => ({
    candidates: () => [1],
    score: () => [1],
    reason: () => ({ kind: "because-read", page: 2 }),
    factors: () => [],
  });
  const reason = (rules = []) => site.items("/p/0", { algorithm: "because", scorers: { because }, rules })[0].reason;
  expect(reason()).toBe("Because you read “Costs $& more”");
  expect(reason([{ exclude: ["/secret"] }])).toBe("Based on what you have read");
  site.catalogue.setStatus(2, "hidden");
  expect(reason()).toBe("Based on what you have read");
});

describe("exploration", () => {
  const pages = [...section("p", 8, { text: "rotor" }), { url: "/fresh", published: NOW - DAY }];

  it("gives the last place of about one box in twenty to a new page", async () => {
    const site = await buildSite(pages);
    const [recommender, model, rules, query] = site.request("/p/0", { random: seededRandom(1) });
    const boxes = Array.from({ length: 2000 }, () => recommender.recommend(model, rules, query));
    const exploring = boxes.filter((items) => items.some(({ title }) => title === "/fresh"));
    expect(exploring.length / boxes.length).toBeCloseTo(0.05, 1);
    expect(exploring[0].slice(0, 4)).toEqual(site.items("/p/0", { limit: 4 }));
    expect(exploring[0][4].reason).toBe("New on this site");
  });

  it("stops for a page that is excluded, much seen or no longer new, and takes no first crawl for news", async () => {
    const site = await buildSite(pages);
    const always = { random: () => 0 };
    expect(site.box("/p/0", always)).toContain("/fresh");
    expect(site.box("/p/0", { ...always, rules: [{ exclude: ["/fresh"] }] })).toEqual(site.box("/p/0"));
    expect(site.box("/p/0", { ...always, now: NOW + 60 * DAY })).toEqual(site.box("/p/0"));
    for (let reader = 0; reader < 100; reader++) site.read(`reader ${reader}`, ["/fresh"]);
    expect(site.box("/p/0", always)).toEqual(site.box("/p/0"));
    const crawled = await buildSite(section("p", 8, { firstSeen: NOW }));
    expect(crawled.items("/p/0", always)).toEqual(crawled.items("/p/0"));
  });
});

describe.each(["related", "by"])("topics, with %s", async (algorithm) => {
  const site = await buildSite(
    [
      ...section("wind", 3, { categories: ["Energy/Wind"], text: "rotor" }),
      { url: "/topics/wind", status: "listing" },
      { url: "/x" },
    ],
    [
      { id: "energy/wind", title: "Wind power", url: "/topics/wind" },
      { id: "energy", url: "javascript:alert(1)" },
    ],
  );
  const ask = { algorithm, topics: true };

  it("come only when asked for, and only with an address", () => {
    expect(site.box("/wind/0", { algorithm })).toEqual(["/wind/1", "/wind/2", "/x"]);
    expect(site.box("/wind/0", ask)).toEqual(["/wind/1", "/wind/2", "/topics/wind", "/x"]);
    expect(site.items("/wind/0", ask)[2]).toMatchObject({ url: absolute("/topics/wind"), title: "Wind power" });
  });

  it("obey exclusions and the trail", () => {
    expect(site.box("/wind/0", { ...ask, rules: [{ exclude: ["/topics/**"] }] })).not.toContain("/topics/wind");
    expect(site.box("/wind/0", { ...ask, trail: ["/topics/wind"] })).not.toContain("/topics/wind");
    expect(site.box("/topics/wind", ask)).not.toContain("/topics/wind");
  });
});

import { describe, expect, it } from "vitest";
import { DAY } from "../../server/core/time.js";
import { buildSite, NOW, section } from "../support/model.js";
import { describeScorer } from "./contract.js";

for (const name of ["popular", "trending", "markov", "session-knn"]) describeScorer(name);

describe("popular and trending", () => {
  it("tell all time from lately, counting back from the newest view", async () => {
    const site = await buildSite(section("p", 6));
    const view = (path: string, times: number, time: number) => {
      for (let count = 0; count < times; count++) site.traffic.add({ page: site.page(path), time });
    };
    view("/p/1", 100, NOW - 410 * DAY);
    view("/p/2", 5, NOW - 400 * DAY);
    expect(site.box("/p/0", { algorithm: "popular", limit: 2 })).toEqual(["/p/1", "/p/2"]);
    expect(site.box("/p/0", { algorithm: "trending", limit: 2 })).toEqual(["/p/2", "/p/1"]);
  });

  it("find the most read of the allowed pages where all the leaders are excluded", async () => {
    const site = await buildSite([...section("loud", 300), ...section("quiet", 10)]);
    for (let page = 0; page < 900; page++) site.traffic.add({ page: page % 300, time: NOW });
    for (const path of ["/quiet/7", "/quiet/7", "/quiet/4"]) site.traffic.add({ page: site.page(path), time: NOW });
    const box = site.box("/quiet/0", { algorithm: "popular", limit: 2, rules: [{ exclude: ["/loud/**"] }] });
    expect(box).toEqual(["/quiet/7", "/quiet/4"]);
  });
});

describe("markov", () => {
  it("scores by the share of steps, and fills with the most read", async () => {
    const site = await buildSite(section("p", 6));
    for (const [visitor, next] of ["/p/2", "/p/2", "/p/2", "/p/1"].entries()) site.read(`v${visitor}`, ["/p/0", next]);
    site.read("other", ["/p/5"]);
    const items = site.items("/p/0", { algorithm: "markov", limit: 3 });
    expect(items.map(({ page, score }) => [page, Number(score.toFixed(3))])).toEqual([
      [2, 0.75],
      [1, 0.25],
      [5, 0],
    ]);
    expect(items[2].reason).not.toBe(items[0].reason);
  });
});

describe("session-knn", () => {
  it("follows the visits that share the trail, where the page alone points elsewhere", async () => {
    const site = await buildSite(section("p", 6));
    for (const visitor of ["a", "b", "c"]) site.read(visitor, ["/p/1", "/p/0", "/p/2"]);
    for (const visitor of ["d", "e"]) site.read(visitor, ["/p/3", "/p/0", "/p/4"]);
    const ask = { algorithm: "session-knn", limit: 1 };
    expect(site.box("/p/0", { ...ask, trail: ["/p/3"] })).toEqual(["/p/4"]);
    expect(site.box("/p/0", { ...ask, trail: ["/p/1"] })).toEqual(["/p/2"]);
  });
});

import { beforeAll, describe, expect, it } from "vitest";
import { DAY } from "../../server/core/time.js";
import { createScorers } from "../../server/scorers/registry.js";
import type { Scorer } from "../../server/scorers/scorer.js";
import { type Ask, buildSite, NOW, type Site, section } from "../support/model.js";

const WIND = section("wind", 8, { categories: ["Energy/Wind"], text: "turbine blade rotor", language: "en" });
const SOLAR = section("solar", 8, { categories: ["Energy/Solar"], text: "panel cell inverter", language: "en-GB" });
const UNFIT = ["/tags", "/wind-print", "/draft", "/gone", "/de/wind"];
const ELIGIBLE = WIND.length + SOLAR.length + 2;

async function trafficSite(): Promise<Site> {
  const like = { categories: ["Energy/Wind"], text: "turbine blade rotor" };
  const site = await buildSite([
    { ...WIND[0], links: [...UNFIT, "/wind/1", "/old"] },
    ...WIND.slice(1),
    ...SOLAR,
    { url: "/bare" },
    { url: "/old", ...like, published: NOW - 100 * DAY },
    { url: "/tags", ...like, status: "listing" },
    { url: "/wind-print", ...like, status: "copy", aliasOf: 1 },
    { url: "/draft", ...like, status: "hidden" },
    { url: "/gone", ...like, status: "gone" },
    { url: "/de/wind", ...like, language: "de" },
  ]);
  for (const [index, path] of [...UNFIT, "/old", "/wind/1", "/wind/2"].entries()) {
    for (const visitor of ["a", "b", "c"]) site.read(`${visitor}${index}`, ["/wind/0", path, "/solar/0"]);
  }
  site.read(
    "regular",
    [...WIND, ...SOLAR].map(({ url }) => url),
    { seconds: 90 },
  );
  return site;
}

/** What every algorithm owes the ranking path and its readers. @param scorer For one that is not in the registry. */
export function describeScorer(algorithm: string, scorer?: Scorer): void {
  const scorers = scorer && { [algorithm]: scorer };

  describe.each([undefined, "stranger", "regular"])(`${algorithm}, for visitor %s`, (visitor) => {
    const ask: Ask = { algorithm, visitor, scorers };
    let site: Site;
    beforeAll(async () => {
      site = await trafficSite();
    });

    it("offers distinct candidates, with scores that are not negative and with grounds", () => {
      const situation = { page: site.page("/wind/0"), trail: [site.page("/solar/3")], visitor };
      const opinion = createScorers(scorers).get(algorithm)!(site.model, situation, site.catalogue.isEligible);
      const pages = opinion.candidates();
      expect(pages.length).toBeGreaterThan(0);
      expect(new Set(pages).size).toBe(pages.length);
      const scores = Array.from(opinion.score(pages));
      expect(scores).toHaveLength(pages.length);
      for (const [place, score] of scores.entries()) {
        if (Number.isNaN(score)) continue;
        expect(score).toBeGreaterThanOrEqual(0);
        expect(score).toBeLessThan(Number.POSITIVE_INFINITY);
        expect(opinion.reason(pages[place]).kind).toBeTypeOf("string");
        expect(opinion.factors(pages[place]).length).toBeGreaterThan(0);
      }
    });

    it.each(["/wind/0", "/bare", "/tags", "/unknown"])("fills the box on %s, best first, with reasons", (path) => {
      const items = site.items(path, { ...ask, limit: 12 });
      expect(new Set(items.map(({ url }) => url)).size).toBe(12);
      const scores = items.map(({ score }) => score);
      expect(scores.every(Number.isFinite)).toBe(true);
      expect(scores).toEqual(scores.toSorted((a, b) => b - a));
      for (const { reason } of items) expect(reason).toMatch(/^[^{}]+$/);
    });

    it("shows every eligible page and no other, leaving out the page and the trail", () => {
      const box = site.box("/wind/0", { ...ask, limit: 100, trail: ["/wind/2", "/solar/0"] });
      expect(box).toHaveLength(ELIGIBLE - 3);
      for (const path of [...UNFIT, "/wind/0", "/wind/2", "/solar/0"]) expect(box).not.toContain(path);
    });

    it("never shows a copy's original on the copy", () => {
      expect(site.box("/wind-print", { ...ask, limit: 100 })).not.toContain("/wind/1");
    });

    it("obeys the rules", () => {
      const rules = [
        { exclude: ["/wind/{1,2,3}"] },
        { pin: ["/wind/1", "/bare"] },
        { maxAgeDays: 30 },
        { maxPerCategory: 2 },
      ];
      const box = site.box("/wind/0", { ...ask, limit: 100, rules });
      expect(box[0]).toBe("/bare");
      expect(box.filter((path) => /^\/wind\/[4-7]$/.test(path))).toHaveLength(2);
      expect(box.filter((path) => path.startsWith("/solar/"))).toHaveLength(2);
      expect(box).toHaveLength(5);
      expect(site.box("/wind/0", { ...ask, rules: [{ boost: ["/bare"], by: 1e30 }] })[0]).toBe("/bare");
      expect(site.box("/wind/0", { ...ask, rules: [{ hideBox: true }] })).toEqual([]);
    });

    it("drops a withdrawn page from the next box, and refills", () => {
      const [{ page }] = site.items("/wind/0", ask);
      site.catalogue.setStatus(page, "gone");
      const items = site.items("/wind/0", ask);
      site.catalogue.setStatus(page, "eligible");
      expect(items).toHaveLength(5);
      expect(items.map((item) => item.page)).not.toContain(page);
    });

    it("gives the same box again, whatever was asked in between", () => {
      const first = site.items("/wind/0", ask);
      site.items("/solar/1", { ...ask, visitor: "a1" });
      expect(site.items("/wind/0", ask)).toEqual(first);
    });

    it("bears a page that is newer than the model, and an empty site", async () => {
      const [recommender, model, rules, query] = site.request("/unknown", ask);
      expect(recommender.recommend(model, rules, { ...query, page: 5000, trail: [5001] })).toHaveLength(5);
      expect((await buildSite([])).box("/", ask)).toEqual([]);
    });
  });
}

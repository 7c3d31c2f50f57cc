import { expect, it } from "vitest";
import { DAY } from "../../server/core/time.js";
import { explain } from "../../server/recommend/explain.js";
import { type Ask, absolute, buildSite, fixedScorer, NOW, section } from "../support/model.js";

const site = await buildSite([
  { url: "/here", categories: ["Energy/Wind"], language: "en", links: ["/linked"] },
  ...section("solar", 3, { categories: ["Energy/Solar"] }),
  ...["/pinned", "/third", "/low", "/unscored", "/stranger", "/before", "/retracted", "/linked", "/read"].map(
    (url) => ({ url }),
  ),
  { url: "/stale", published: NOW - 99 * DAY },
  { url: "/de", language: "de" },
  { url: "/tags", status: "listing" },
]);
site.read("ann", ["/read"]);
const ask: Ask = {
  ...fixedScorer(site, { "/solar/0": 5, "/solar/1": 4, "/third": 3, "/low": 1, "/unscored": Number.NaN }),
  limit: 3,
  trail: ["/before"],
  visitor: "ann",
  excludeLinked: true,
  excludeRead: true,
  rules: [
    { pin: ["/pinned", "/retracted"] },
    { exclude: ["/retracted"] },
    { boost: ["/solar/0"], by: 2 },
    { maxAgeDays: 30 },
    { maxPerCategory: 1 },
  ],
};
const explained = (other?: string, changes: Ask = {}) =>
  explain(...site.request("/here", { ...ask, ...changes }), other && absolute(other));

it("gives the readers' box, with each item's factors, path and rules", () => {
  const { items } = explained();
  expect(items).toMatchObject(site.items("/here", ask));
  expect(items[0]).toMatchObject({ origin: "pin", factors: [], path: [], rules: [{ rule: 0, effect: "pin" }] });
  expect(items[1]).toMatchObject({
    origin: "scorer",
    score: 10,
    factors: [{ name: "fixed", value: 5 }],
    relation: "sibling",
    distance: 4,
    path: [{ title: "Wind" }, { title: "Energy" }, { id: "energy/solar" }],
    rules: [{ rule: 2, effect: "boost", by: 2 }],
  });
});

it.each([
  ["/third", { stage: "shown", place: 3, score: 3 }],
  ["/nowhere", { stage: "unknown" }],
  ["/here", { stage: "current" }],
  ["/before", { stage: "trail" }],
  ["/tags", { stage: "status", message: expect.stringContaining("listing") }],
  ["/de", { stage: "language" }],
  ["/retracted", { stage: "excluded", rules: [{ effect: "pin" }, { rule: 1, effect: "exclude" }] }],
  ["/stale", { stage: "too-old", rules: [{ rule: 3 }] }],
  ["/linked", { stage: "linked" }],
  ["/read", { stage: "read" }],
  ["/solar/1", { stage: "capped", rules: [{ rule: 4 }] }],
  ["/unscored", { stage: "no-opinion" }],
  ["/low", { stage: "outranked", score: 1, factors: [{ value: 1 }] }],
])("says where %s dropped out", (path, verdict) => {
  expect(explained(path).other).toMatchObject(verdict);
});

it("tells a page that was never scored, and what it would have scored", async () => {
  expect(explained("/stranger", { rules: [] }).other).toMatchObject({ stage: "not-candidate", score: undefined });
  expect(explained("/stranger", { rules: [], algorithm: "cf-printed" }).other).toMatchObject({
    stage: "not-candidate",
    score: 0,
  });
});

it("does not call a page a candidate because the fill was weighed against a boost", () => {
  expect(explained("/stranger").other!.stage).toBe("not-candidate");
});

it("names the rule that hides the box", () => {
  const explanation = explained("/low", { rules: [{ maxAgeDays: 1 }, { hideBox: true }] });
  expect(explanation).toMatchObject({ items: [], hiddenBy: 1, other: { stage: "box-hidden" } });
});

import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { SOURCES } from "../../../server/core/view.js";
import type { PastView } from "../../../server/model/traffic/traffic.js";
import { interestOf } from "../../../server/scorers/argo/interest.js";
import { Profile } from "../../../server/scorers/argo/profile.js";
import { buildSite, section } from "../../support/model.js";
import { describeScorer } from "../contract.js";

const PAGES = [
  ...section("wind", 6, { categories: ["Energy/Wind"] }),
  ...section("solar", 6, { categories: ["Energy/Solar"] }),
  ...section("tides", 1, { categories: ["Energy/Tides"] }),
  ...section("both", 2, { categories: ["Energy/Wind", "Law"] }),
  { url: "/far", categories: ["Energy/A/B/C"] },
  { url: "/near", categories: ["Energy/A/B"] },
  { url: "/bare" },
];
const ALL = [...PAGES.keys()];
const SEEDED = { seed: 20, numRuns: 300 };
const ROUNDING = 1e-12;
const shared = await buildSite(PAGES);

const optional = <Value>(values: fc.Arbitrary<Value>) => fc.option(values, { nil: undefined });
const anyPage = fc.constantFrom(...ALL);
const anyView = fc.record({
  page: anyPage,
  time: fc.constant(0),
  chain: fc.integer({ min: 1, max: 6 }),
  seconds: optional(fc.nat(200)),
  source: optional(fc.constantFrom(...SOURCES)),
  position: optional(fc.integer({ min: 1, max: 4 })),
  list: optional(fc.array(anyPage, { maxLength: 4 })),
});
const anyHistory = fc.array(anyView, { maxLength: 30 });
const repeat = (folder: string, count: number) =>
  Array.from({ length: count }, (_, index) => `/${folder}/${index % 3}`);

describe.each(["by", "cf", "fz"] as const)("%s", (algorithm) => {
  describeScorer(algorithm);

  function valuesAfter(history: PastView[]): number[] {
    const profile = new Profile(shared.network, history, algorithm);
    const categories = Array.from({ length: shared.network.categoryCount }, (_, category) =>
      profile.category(category),
    );
    return [...ALL.map((page) => profile.page(page)), ...categories];
  }

  /** No page or category fares worse under the second of two views, whatever came before and after. */
  function expectNeverLower(pairOf: (view: PastView, amount: number) => [PastView, PastView]) {
    const property = fc.property(anyHistory, anyView, fc.nat(200), anyHistory, (before, view, amount, after) => {
      const [weak, strong] = pairOf(view, amount).map((changed) => valuesAfter([...before, changed, ...after]));
      return weak.every((value, node) => value > 0 && strong[node] < 1 && strong[node] >= value - ROUNDING);
    });
    fc.assert(property, SEEDED);
  }

  it("never lowers P for a longer read", () => {
    expectNeverLower((view, more) => [
      { ...view, seconds: view.seconds ?? 0 },
      { ...view, seconds: (view.seconds ?? 0) + more },
    ]);
  });

  it("never lowers P for a stronger source or a longer chain", () => {
    expectNeverLower((view) => [
      { ...view, source: "search" },
      { ...view, source: "recommendation" },
    ]);
    expectNeverLower((view) => [
      { ...view, source: "structure" },
      { ...view, source: "search", list: undefined },
    ]);
    expectNeverLower((view) => [view, { ...view, chain: view.chain + 1 }]);
  });

  it("never raises P for a skip", () => {
    expectNeverLower((view, amount) => {
      const clicked = { ...view, source: "recommendation", position: 2 } as const;
      return [
        { ...clicked, list: [amount % ALL.length, view.page] },
        { ...clicked, list: [null, view.page] },
      ];
    });
  });

  it("raises P for a read or a bare visit, and lowers it for a bounce or a skip", () => {
    const view = { page: 0, time: 0, chain: 1 };
    const [bounce, bare, read] = [2, undefined, 100].map((seconds) => valuesAfter([{ ...view, seconds }])[0]);
    expect(bounce).toBeLessThan(0.5);
    expect(bare).toBeGreaterThan(0.5);
    expect(read).toBeGreaterThan(bare);
    const values = valuesAfter([{ ...view, source: "search", position: 2, list: [6, 0, 17] }]);
    expect(values[6]).toBeLessThan(values[17]);
    expect(values[17]).toBeLessThan(0.5);
  });

  it("passes interest from categories to unread pages, less so through a parent", () => {
    const values = valuesAfter([{ page: 0, time: 0, chain: 1, seconds: 100 }]);
    const [sibling, cousin, stranger] = ["/wind/5", "/solar/0", "/bare"].map((path) => values[shared.page(path)]);
    expect(sibling).toBeGreaterThan(cousin);
    expect(cousin).toBeGreaterThan(0.5);
    expect(stranger).toBe(0.5);
  });

  it("ranks the nearer of two unrelated pages first", () => {
    const paths = ["/near", "/far", "/bare"];
    const [near, far, bare] = paths.map(
      (path) => shared.items("/wind/0", { algorithm, limit: 100 }).find(({ page }) => page === shared.page(path))!,
    );
    expect(shared.network.relation(0, near.page)).toBe("none");
    expect(near.score).toBeGreaterThan(far.score);
    expect(far.score).toBeGreaterThan(bare.score);
  });

  it("gives readers of different subjects different boxes, once past the trigger, and says why", async () => {
    const site = await buildSite(PAGES);
    const itemsFor = (visitor?: string) => site.items("/tides/0", { algorithm, visitor });
    site.read("ann", repeat("wind", 10), { seconds: 90 });
    expect(itemsFor("ann")).toEqual(itemsFor());
    site.read("ann", ["/wind/0"], { seconds: 90 });
    site.read("bob", repeat("solar", 11), { seconds: 90 });
    for (const { url } of itemsFor("ann")) expect(url).toContain("/wind/");
    for (const { url } of itemsFor("bob")) expect(url).toContain("/solar/");
    expect(new Set(itemsFor("ann").map(({ reason }) => reason))).toEqual(
      new Set(["Because you read “/wind/0”", "You have been reading about Wind"]),
    );
    site.traffic.forget("ann");
    expect(itemsFor("ann")).toEqual(itemsFor());
  });

  it("still tells a liked category from a less liked and an ignored one after 10,000 views", async () => {
    const history = Array.from({ length: 10_000 }, (_, step) => ({
      page: step % 5 ? step % 3 : 6,
      time: 0,
      chain: 4,
      seconds: 200,
    }));
    const values = valuesAfter(history);
    const [liked, lessLiked, ignored] = ["/wind/5", "/solar/5", "/tides/0"].map((path) => values[shared.page(path)]);
    expect(liked).toBeLessThan(1);
    expect(liked).toBeGreaterThan(lessLiked);
    expect(lessLiked).toBeGreaterThan(ignored);

    const site = await buildSite(PAGES);
    site.read("ann", repeat("solar", 10_000), { seconds: 200 });
    for (const { url } of site.items("/tides/0", { algorithm, visitor: "ann" })) expect(url).toContain("/solar/");
  });

  it("follows a change of interest", () => {
    const reads = (page: number, count: number) => Array(count).fill({ page, time: 0, chain: 1, seconds: 100 });
    const values = valuesAfter([...reads(0, 2000), ...reads(6, 200)]);
    expect(values[shared.page("/solar/5")]).toBeGreaterThan(values[shared.page("/wind/5")]);
  });
});

it("gives other rankers the interest from the first view on, and nothing after erasure", async () => {
  const site = await buildSite(PAGES);
  site.read("ann", ["/wind/0"], { seconds: 90 });
  const interestNow = () => interestOf(site.network, site.traffic.history("ann", 10));
  const interest = interestNow()!;
  expect(interest(site.page("/wind/4"))).toBeGreaterThan(0);
  expect(interest(site.page("/bare"))).toBe(0);
  site.traffic.forget("ann");
  expect(interestNow()).toBeUndefined();
});

import { expect, it } from "vitest";
import type { Rule } from "../../server/core/content.js";
import { seededRandom } from "../../server/core/random.js";
import { DAY } from "../../server/core/time.js";
import { type CorridorQuery, corridorsOf, predictInterest, walkCorridor } from "../../server/recommend/corridors.js";
import { absolute, buildSite, NOW, pathOf, type Site, section } from "../support/model.js";

const site = await buildSite([
  ...section("oil", 4, { categories: ["Art/Oil"], facets: { "dc:creator": "Claude Monet" } }),
  ...section("ink", 3, { categories: ["Art/Ink"], published: NOW - 50 * DAY }),
  { url: "/alone", categories: ["Maps"], facets: { artist: "Unique" } },
  { url: "/draft", categories: ["Art/Oil"], facets: { artist: "Embargoed" }, status: "hidden" },
]);

/** The ratings crowd together, so only an order by the unrounded value is right. */
const finely = (_visitor: string | undefined, page: number) => 7 - page / 1e6;

function walk(query: Partial<CorridorQuery>, rules: Rule[] = [], on: Site = site, rate = finely) {
  const taste = Object.create(on.taste, {
    predict: { value: (visitor, pages) => Float64Array.from(pages, (page: number) => rate(visitor, page)) },
  });
  const defaults = { url: absolute("/gallery"), now: NOW, corridor: "category:art", limit: 10, visitor: "ann" };
  return walkCorridor({ ...on.model, taste }, on.rulesOf(rules), { ...defaults, ...query });
}
const pathsOf = (...args: Parameters<typeof walk>) => walk(...args).items.map(pathOf);

it("gives a category with its descendants, a facet, or all, in the predicted order", () => {
  expect(walk({ limit: 2 })).toMatchObject({
    title: "Art",
    total: 7,
    items: [{ predicted: 7 }, { predicted: 6.999999 }],
  });
  expect(pathsOf({ corridor: "dc:creator:Claude Monet" }, [], site, (_, page) => page)).toEqual([
    "/oil/3",
    "/oil/2",
    "/oil/1",
    "/oil/0",
  ]);
  expect(walk({ corridor: "all" }).total).toBe(8);
});

it.each(["artist:Embargoed", "artist:Nobody", "category:none", ""])(
  "is empty for %j, and gives no title away",
  (corridor) => {
    expect(walk({ corridor })).toEqual({ title: "", total: 0, items: [] });
  },
);

it("links each page to its other corridors, if they lead anywhere", () => {
  expect(walk({ corridor: "category:Art/Oil" }).items[0].corridors).toEqual([
    { id: "dc:creator:Claude Monet", title: "Claude Monet" },
  ]);
  expect(corridorsOf(site.model, site.page("/ink/0"))).toEqual([{ id: "category:art/ink", title: "Ink" }]);
  expect(["/alone", "/draft"].flatMap((path) => corridorsOf(site.model, site.page(path)))).toEqual([]);
});

it("shows the reader's own rating, and reorders at once", async () => {
  const own = await buildSite(section("p", 3));
  own.taste.rate("ann", 2, 10);
  const { items } = walkCorridor(own.model, own.rulesOf(), {
    url: absolute("/"),
    now: NOW,
    corridor: "all",
    limit: 3,
    visitor: "ann",
  });
  expect(items.map(({ rating }) => rating)).toEqual([10, undefined, undefined]);
});

it.each([50, 3500])("gives each of %i pages once, though the order changes between replies", async (size) => {
  const large = await buildSite(section("p", size));
  const random = seededRandom(2);
  const given: string[] = [];
  let cursor: string | undefined;
  do {
    const reply = walk({ corridor: "all", limit: Math.ceil(size / 9), cursor }, [], large, () => random());
    given.push(...reply.items.map(pathOf));
    cursor = reply.cursor;
  } while (cursor);
  expect([given.length, new Set(given).size]).toEqual([size, size]);
});

it("refuses a cursor that it did not make", () => {
  expect(() => walk({ cursor: "not a cursor" })).toThrow(/cursor is not from a corridor/);
});

it("obeys the rules", () => {
  expect(pathsOf({}, [{ exclude: ["/oil/{0,1}"] }, { maxAgeDays: 30 }])).toEqual(["/oil/2", "/oil/3"]);
  expect(pathsOf({ limit: 3 }, [{ pin: ["/alone", "/ink/2"] }, { boost: ["/ink/0"], by: 1.1 }])).toEqual([
    "/ink/2",
    "/ink/0",
    "/oil/0",
  ]);
  expect(pathsOf({}, [{ on: ["/gallery"], hideBox: true }])).toEqual([]);
  expect(pathsOf({ limit: 3 }, [{ maxPerCategory: 1 }])).toEqual(["/oil/0", "/ink/0", "/oil/1"]);
  expect(pathsOf({ corridor: "category:art/oil" }, [{ maxPerCategory: 1 }])).toHaveLength(4);
});

it("predicts interest only in links that may be recommended", () => {
  const links = [
    ...["/oil/1?utm_source=x", "/draft", "/ink/0", "/oil/0", "/nowhere"].map(absolute),
    "javascript:void 0",
  ];
  const query = { url: absolute("/oil/0"), page: 0, now: NOW, links };
  expect(predictInterest(site.model, site.rulesOf([{ exclude: ["/ink/**"] }]), query).ratings).toEqual([
    site.taste.predict(undefined, [1])[0],
    ...Array(5).fill(null),
  ]);
});

import fc from "fast-check";
import { expect, it } from "vitest";
import type { Rule } from "../../server/core/content.js";
import { seededRandom } from "../../server/core/random.js";
import { DAY } from "../../server/core/time.js";
import { compileRules } from "../../server/recommend/rules.js";
import { createScorers } from "../../server/scorers/registry.js";
import { buildSite, fixedScorer, NOW, pathOf, section } from "../support/model.js";

const FOLDERS = ["news", "guides", "legal"];
const PAGES = FOLDERS.flatMap((folder) =>
  section(folder, 6, { categories: [folder], text: folder }).map((page, index) => ({
    ...page,
    published: index === 0 ? undefined : NOW - index * 10 * DAY,
  })),
);
const site = await buildSite([...PAGES, { url: "/hub", status: "listing" }, { url: "/draft", status: "hidden" }]);
const fixed = fixedScorer(site, { "/news/1": 4, "/news/2": 3, "/guides/1": 2 });
const boxWith = (rules: Rule[], ask = {}, path = "/news/0") => site.box(path, { ...fixed, limit: 3, rules, ...ask });

it("puts pins first in their order, a set's newest first, unless excluded or hidden", () => {
  expect(boxWith([{ pin: ["/legal/3", "/news/2"] }])).toEqual(["/legal/3", "/news/2", "/news/1"]);
  expect(boxWith([{ pin: ["category:legal"] }])).toEqual(["/legal/1", "/legal/2", "/legal/3"]);
  expect(boxWith([{ pin: ["/legal/3", "/draft", "/news/0"] }, { exclude: ["/legal/**"] }])).toEqual(boxWith([]));
});

it("lets a pin outweigh a page's age and the guess that it is a listing", () => {
  expect(boxWith([{ pin: ["/hub", "/legal/5"] }, { maxAgeDays: 15 }])).toEqual(["/hub", "/legal/5", "/news/1"]);
});

it.each([
  ["2030-06-15", "2030-06-16T00:00:00Z"],
  ["2030-06-15T08:30", "2030-06-15T08:30:00Z"],
  ["2030-06-15T08:30:00+02:00", "2030-06-15T06:30:00Z"],
])("ends a rule with until %s at %s", (until, end) => {
  const [recommender, model, rules, query] = site.request("/news/0", {
    ...fixed,
    rules: [{ pin: ["/legal/1"], until }],
  });
  const firstAt = (offset: number) =>
    pathOf(recommender.recommend(model, rules, { ...query, now: Date.parse(end) + offset })[0]);
  expect([-1, 0, -1].map(firstAt)).toEqual(["/legal/1", "/news/1", "/legal/1"]);
});

it("multiplies scores by boosts, which can bring a page in or push it behind the fill", () => {
  expect(boxWith([{ boost: ["category:guides"], by: 1.6 }])).toEqual(["/news/1", "/guides/1", "/news/2"]);
  const twice = [
    { boost: ["/guides/1"], by: 1.5 },
    { boost: ["/guides/1"], by: 2 },
  ];
  expect(site.items("/news/0", { ...fixed, rules: twice })[0].score).toBe(6);
  expect(boxWith([{ boost: ["/legal/4"], by: 10 }])[0]).toBe("/legal/4");
  expect(boxWith([{ boost: ["/news/1"], by: 0.01 }])).not.toContain("/news/1");
});

it("holds a rule only where `on` says, on unknown pages too", () => {
  const rules = [{ on: ["/news/**"], hideBox: true }];
  expect(
    ["/news/0", "/news/just-out", "/guides/0", "/elsewhere"].map((path) => boxWith(rules, {}, path).length),
  ).toEqual([0, 0, 3, 3]);
});

it("holds for a new category before the network knows it", () => {
  const categories = [
    { id: "retracted", match: ["/news/1"] },
    { id: "guides", parents: ["retracted"] },
  ];
  const rules = compileRules({ categories, rules: [{ exclude: ["category:retracted"] }] }, site.catalogue);
  const [recommender, model, , query] = site.request("/news/0", { ...fixed, limit: 100 });
  expect(recommender.recommend(model, rules, query)).toHaveLength(PAGES.length - 1 - 1 - 6);
});

it("counts a page as excluded from the site only by a rule that holds everywhere", () => {
  const rules = site.rulesOf([
    { exclude: ["/news/0"] },
    { exclude: ["/news/1"], until: "2030-06-15" },
    { exclude: ["/news/2"], until: "2030-06-14" },
    { exclude: ["/news/3"], on: ["/legal/**"] },
  ]);
  expect([0, 1, 2, 3].map((page) => rules.isExcluded(page, NOW))).toEqual([true, true, false, false]);
});

it("keeps every rule and fills the box, for any rules and algorithm", () => {
  const paths = PAGES.map(({ url }) => url);
  const anyPath = fc.constantFrom(...paths);
  const selectors = fc.array(
    fc.oneof(anyPath, fc.constantFrom(...FOLDERS.flatMap((name) => [`/${name}/**`, `/${name}/*`, `category:${name}`]))),
    { minLength: 1, maxLength: 2 },
  );
  const scope = fc.record({ on: selectors, until: fc.constantFrom("2030-06-14", "2030-06-15") }, { requiredKeys: [] });
  const action = fc.oneof(
    fc.record({ exclude: selectors }),
    fc.record({ pin: selectors }),
    fc.record({ boost: selectors, by: fc.constantFrom(1e-200, 0.5, 3, 1e200) }),
    fc.record({ maxAgeDays: fc.nat(60) }),
    fc.record({ maxPerCategory: fc.integer({ min: 1, max: 3 }) }),
    fc.record({ hideBox: fc.constantFrom(true, false, false, false) }),
  );
  const anyRules = fc.array(
    fc.tuple(scope, action).map((parts): Rule => Object.assign({}, ...parts)),
    { maxLength: 6 },
  );
  const anyAsk = fc.record({
    algorithm: fc.constantFrom(...createScorers().keys()),
    limit: fc.integer({ min: 1, max: 20 }),
    trail: fc.array(anyPath, { maxLength: 3 }),
    exploration: fc.constantFrom(0, 1),
  });
  const folderOf = (path: string) => path.split("/")[1];
  const selects = (list: string[] | undefined, path: string) =>
    list?.some((one) =>
      [path, `/${folderOf(path)}/**`, `/${folderOf(path)}/*`, `category:${folderOf(path)}`].includes(one),
    );
  site.read("ann", [...paths, ...paths]);

  const property = fc.property(anyRules, anyAsk, anyPath, (rules, ask, here) => {
    const items = site.items(here, { ...ask, rules, visitor: "ann", random: seededRandom(1) });
    const box = items.map(pathOf);
    const active = rules.filter(({ on, until }) => (selects(on, here) ?? true) && until !== "2030-06-14");
    if (active.some(({ hideBox }) => hideBox)) return void expect(box).toEqual([]);

    const open = paths.filter(
      (path) => path !== here && !ask.trail.includes(path) && !active.some(({ exclude }) => selects(exclude, path)),
    );
    const pins = open.filter((path) => active.some(({ pin }) => selects(pin, path)));
    const ageOf = (path: string) => 10 * Number(path.at(-1));
    const rest = open.filter(
      (path) => !pins.includes(path) && active.every(({ maxAgeDays = 99 }) => ageOf(path) <= maxAgeDays),
    );
    const cap = Math.min(...active.map(({ maxPerCategory = 99 }) => maxPerCategory), 99);
    const countIn = (list: string[], folder: string) => list.filter((path) => folderOf(path) === folder).length;
    const room = FOLDERS.map((folder) => Math.min(countIn(rest, folder), Math.max(0, cap - countIn(pins, folder))));

    expect(new Set(box).size).toBe(
      Math.min(
        ask.limit,
        room.reduce((a, b) => a + b, pins.length),
      ),
    );
    expect(pins).toEqual(expect.arrayContaining(box.slice(0, pins.length)));
    expect(rest).toEqual(expect.arrayContaining(box.slice(pins.length)));
    expect(FOLDERS.every((folder, index) => countIn(box.slice(pins.length), folder) <= room[index])).toBe(true);
    expect(
      items.every(({ score }, place) => Number.isFinite(score) && score <= (items[place - 1]?.score ?? score)),
    ).toBe(true);
  });
  fc.assert(property, { seed: 9, numRuns: 800 });
});

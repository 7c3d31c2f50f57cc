import { beforeAll, expect, it } from "vitest";
import { DAY, MINUTE } from "../../../server/core/time.js";
import { presentSteps } from "../../../server/evaluate/present/steps.js";
import { evaluateSteps } from "../../../server/evaluate/steps/evaluate-steps.js";
import { buildSite, fixedScorer, NOW, type Site } from "../../support/model.js";
import { type Data, prepare } from "../subject.js";

let site: Site;
beforeAll(async () => {
  const pages = [..."bcdefgh"].map((name) => ({ url: `/${name}` }));
  site = await buildSite([{ url: "/a", links: ["/b"] }, ...pages, { url: "/home", status: "listing" }]);
});

function visit(day: number, visitor: string | undefined, paths: string) {
  return paths.split(" ").map((name, step) => {
    return { visitor, session: `day ${day}`, page: site.page(`/${name}`), time: NOW + day * DAY + step * MINUTE };
  });
}

function run(data: Data, options = {}) {
  const extra = {
    bc: fixedScorer(site, { "/b": 2, "/c": 1 }).scorers!.fixed,
    de: fixedScorer(site, { "/d": 2, "/e": 1 }).scorers!.fixed,
  };
  const { subject, serving } = prepare(site, { extra, algorithms: ["de", "bc"], limit: 2, ...data });
  return evaluateSteps(subject, serving, { cases: 1000, from: NOW, seed: 1, ...options })!;
}

it("measures a case worked by hand", () => {
  const views = [
    visit(-1, "ann", "a b"),
    visit(1, "ann", "a b"),
    visit(2, "bob", "a c"),
    visit(3, undefined, "a d"),
    visit(4, "cy", "a h"),
  ];
  const report = run({ views: views.flat() });
  expect(report).toMatchObject({ trainingViews: 2, cases: 4, visits: 4, enough: false });
  expect(report.segments).toEqual({ new: 2, returning: 1, anonymous: 1, linked: 1, unlinked: 3 });
  const [bc, de] = report.algorithms;
  expect(bc).toMatchObject({
    name: "bc",
    hitRate: { value: 2 / 4 },
    mrr: { value: (1 + 1 / 2) / 4 },
    ndcg: { value: (1 + 1 / Math.log2(3)) / 4 },
    coverage: { value: 2 / 8 },
    lead: { over: "de", value: 1 / 4 },
    segments: { new: { value: 0.5 }, returning: { value: 1 }, anonymous: { value: 0 }, linked: { value: 1 } },
  });
  expect(de.lead).toEqual({ over: "bc", value: -1 / 4 });
  // With 3, 5, 7 and 9 views known, and one more for each of 9 pages; only in the last box has /d been read.
  expect(de.novelty.value).toBeCloseTo((Math.log2(12 * 14 * 16 * 18) - 0.5) / 4);
  expect(presentSteps(report)[0]).toMatchObject({
    kind: "warning",
    text: expect.stringMatching(/^Too little data.*4 steps/),
  });
});

it("obeys the rules, and counts the steps that no box could have offered", () => {
  const views = [visit(1, "ann", "a b a home"), visit(2, "bob", "a c"), visit(3, "cy", "h d")].flat();
  const report = run({ views, rules: [{ exclude: ["/b"] }, { on: ["/h"], hideBox: true }] });
  expect(report).toMatchObject({ leftOut: { back: 1, ineligible: 1 }, ruledOut: 2, cases: 1 });
  expect(report.algorithms[0]).toMatchObject({ name: "bc", mrr: { value: 1 } });
});

it("gives a reader without an id one page of trail, as the tag does", () => {
  const views = visit(1, undefined, "b g h c");
  const mrrOf = (options) => run({ views, algorithms: ["bc"] }, options).algorithms[0].mrr.value;
  // With /b out of the trail, it takes the first place from /c.
  expect([mrrOf({}), mrrOf({ fullTrail: true })]).toEqual([1 / 2 / 3, 1 / 3]);
});

it("tests on the last fifth, on a sample that the seed decides", () => {
  const views = Array.from({ length: 1000 }, (_, day) => visit(day, `reader ${day}`, day % 4 ? "a b" : "a d")).flat();
  const [first, again, other] = [1, 1, 2].map((seed) => run({ views }, { from: undefined, cases: 120, seed }));
  expect(first).toMatchObject({ trainingViews: 1600, steps: 200, cases: 120, enough: true });
  expect(first.algorithms[0].lead!.low).toBeGreaterThan(0);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

it("has nothing to say without steps", () => {
  expect(run({ views: [] }, { from: undefined })).toBeUndefined();
  expect(run({ views: visit(1, "ann", "a") }, { from: undefined })).toBeUndefined();
});

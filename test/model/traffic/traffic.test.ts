import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../server/core/time.js";
import type { View } from "../../../server/core/view.js";
import { COUNT, countOf, fadeOfCount, leadersOf } from "../../../server/model/traffic/page-counts.js";
import { ENTRY, fadeOf } from "../../../server/model/traffic/pairs.js";
import { clickAppeal } from "../../../server/model/traffic/positions.js";
import { emptyTraffic, openTraffic, type Traffic } from "../../../server/model/traffic/traffic.js";
import { STEPS } from "../../../server/model/traffic/traffic-data.js";

const T = Date.UTC(2030, 0, 1);
const [A, B, C, D, E] = [0, 1, 2, 3, 4];

const fresh = () => openTraffic(emptyTraffic());
const stepsOf = (traffic: Traffic, page: number) => traffic.steps(page).map((step) => [step.page, step.count]);

/** Returns the chains. */
function walk(traffic: Traffic, pages: number[], view: Partial<View>, start = T): number[] {
  return pages.map((page, place) => traffic.add({ page, time: start + place * SECOND, ...view }).chain);
}

describe("steps", () => {
  it("follow a visitor until a pause of 30 minutes, and a named session through any pause", () => {
    const traffic = fresh();
    for (const [page, minutes] of [
      [A, 0],
      [B, 29],
      [C, 59],
    ]) {
      traffic.add({ page, time: T + minutes * MINUTE, visitor: "v" });
      traffic.add({ page, time: T + minutes * HOUR, session: "s" });
    }
    expect(stepsOf(traffic, A)).toEqual([[B, 2]]);
    expect(stepsOf(traffic, B)).toEqual([[C, 1]]);
  });

  it("keep apart one visitor's sessions, and two visitors' sessions of one name", () => {
    const traffic = fresh();
    traffic.add({ page: A, time: T, visitor: "v", session: "1" });
    traffic.add({ page: B, time: T + 1, visitor: "v", session: "2" });
    traffic.add({ page: C, time: T + 2, visitor: "w", session: "1" });
    traffic.add({ page: D, time: T + 3, visitor: "v", session: "1" });
    expect([A, B, C].map((page) => stepsOf(traffic, page))).toEqual([[[D, 1]], [], []]);
  });

  it("take a view's own word for its predecessor, as with tabs, arrivals from outside and anonymous readers", () => {
    const traffic = fresh();
    traffic.add({ page: A, time: T, visitor: "v" });
    traffic.add({ page: B, time: T + 1, visitor: "v", from: A });
    traffic.add({ page: C, time: T + 2, visitor: "v", from: A });
    traffic.add({ page: D, time: T + 3, visitor: "v", from: null });
    traffic.add({ page: C, time: T + 4, from: A });
    traffic.add({ page: E, time: T + 5 });
    expect(stepsOf(traffic, A)).toEqual([
      [C, 2],
      [B, 1],
    ]);
    expect([B, C, D].flatMap((page) => stepsOf(traffic, page))).toEqual([]);
  });

  it("leave out reloads, and all but three rounds of a loop", () => {
    const traffic = fresh();
    walk(traffic, [A, A, ...Array.from({ length: 200 }, (_, place) => (place % 2 ? A : B))], { visitor: "v" });
    expect(stepsOf(traffic, A)).toEqual([[B, 3]]);
  });

  it("are not turned round by a late view", () => {
    const traffic = fresh();
    traffic.add({ page: B, time: T + MINUTE, visitor: "v" });
    traffic.add({ page: A, time: T, visitor: "v" });
    traffic.add({ page: C, time: T + 2 * MINUTE, visitor: "v" });
    expect(stepsOf(traffic, B)).toEqual([[C, 1]]);
    expect(traffic.history("v", 10).map(({ page }) => page)).toEqual([A, B, C]);
  });

  it("keep the frequent and the new in a row of bounded size", () => {
    const traffic = fresh();
    for (let other = 2; other < 3000; other++) {
      traffic.add({ page: other, from: A, time: T + other * MINUTE });
      if (other < 12) traffic.add({ page: B, from: A, time: T + other * MINUTE });
    }
    expect(traffic.steps(A).length).toBeLessThanOrEqual(512);
    expect(stepsOf(traffic, A)[0]).toEqual([B, 10]);
    expect(stepsOf(traffic, A)).toContainEqual([2999, 1]);
  });

  it("fade from the newest view, over any stretch of time", () => {
    const traffic = fresh();
    const { steps } = traffic.data;
    for (const time of [T, T + 900 * DAY, T + 900 * DAY + HOUR, T - 900 * DAY]) traffic.add({ page: B, from: A, time });
    const now = traffic.data.counts.now;
    expect(steps.length[A]).toBe(ENTRY);
    expect(steps.cells[steps.start[A] + STEPS.hour] * fadeOf(steps, A, STEPS.hour, now)).toBeCloseTo(1 + 1 / Math.E);
    const { counts } = traffic.data;
    expect(countOf(counts, B, COUNT.hour) * fadeOfCount(counts, COUNT.hour)).toBeCloseTo(1 + 1 / Math.E);
    expect(traffic.views(B)).toBe(4);
  });
});

describe("leaders", () => {
  it("are the most read of many pages, in order, whenever they were first seen", () => {
    const traffic = fresh();
    for (let page = 0; page < 400; page++) for (let view = 0; view <= page; view++) traffic.add({ page, time: T });
    expect([...leadersOf(traffic.data.counts, COUNT.views)]).toEqual(
      Array.from({ length: 256 }, (_, rank) => 399 - rank),
    );
  });
});

describe("chains", () => {
  it("are the longest run that another visitor also walked", () => {
    const traffic = fresh();
    expect(walk(traffic, [A, B, C, D], { visitor: "v" })).toEqual([1, 1, 1, 1]);
    expect(walk(traffic, [A, B, C, D], { visitor: "v" }, T + DAY)).toEqual([1, 1, 1, 1]);
    expect(walk(traffic, [E, B, C, D, A], { visitor: "w" })).toEqual([1, 1, 2, 3, 1]);
    expect(walk(traffic, [A, B, C, D], { visitor: "v" }, T + 2 * DAY)).toEqual([1, 1, 2, 3]);
  });

  it("can be asked for without counting the view, and break at an arrival from outside", () => {
    const traffic = fresh();
    walk(traffic, [A, B, C], { visitor: "v" });
    walk(traffic, [A, B], { visitor: "w" });
    const next = { page: C, time: T + MINUTE, visitor: "w" };
    expect([traffic.chainOf(next), traffic.chainOf({ ...next, from: null }), traffic.views(C)]).toEqual([3, 1, 1]);
    expect(traffic.add(next).chain).toBe(3);
  });
});

describe("histories", () => {
  it("keep what was observed, and nothing else", () => {
    const traffic = fresh();
    const observed = { seconds: 12.5, source: "search" as const, position: 2, list: [C, B, null] };
    traffic.add({ page: A, time: T, visitor: "v", seconds: 0 });
    traffic.add({ page: B, time: T + MINUTE, visitor: "v", ...observed });
    traffic.add({ page: 70_000, time: T + 2 * MINUTE, visitor: "v" });
    expect(traffic.history("v", 10)).toStrictEqual([
      { page: A, time: T, chain: 1, seconds: 0 },
      { page: B, time: T + MINUTE, chain: 1, ...observed },
      { page: 70_000, time: T + 2 * MINUTE, chain: 1 },
    ]);
    expect(traffic.history("v", 1)).toHaveLength(1);
    expect([traffic.viewCountOf("v"), traffic.viewCountOf("stranger")]).toEqual([3, 0]);
  });

  it("take the longest reading time, and a source that is learned later", () => {
    const traffic = fresh();
    const view = { page: A, time: T + 250, visitor: "v" };
    traffic.add({ ...view, seconds: 0 });
    traffic.updateReading({ ...view, seconds: 40, source: "recommendation", position: 1, list: [A] });
    traffic.updateReading({ ...view, seconds: 20 });
    expect(traffic.history("v", 5)).toMatchObject([{ seconds: 40, source: "recommendation", position: 1, list: [A] }]);
  });

  it("are forgotten along with the open visit, and others' are not", () => {
    const traffic = fresh();
    walk(traffic, [A, B], { visitor: "v", session: "s" });
    walk(traffic, [C], { visitor: "w" });
    traffic.forget("v");
    expect([traffic.history("v", 5), traffic.viewCountOf("v"), traffic.viewCountOf("w")]).toEqual([[], 0, 1]);
    traffic.add({ page: D, time: T + MINUTE, visitor: "v", session: "s" });
    expect(stepsOf(traffic, B)).toEqual([]);
    expect(traffic.history("v", 5).map(({ page }) => page)).toEqual([D]);
  });
});

describe("position in the box", () => {
  /** The first place is clicked four times as often as the second, whatever stands there. */
  function biasedTraffic(): Traffic {
    const traffic = fresh();
    for (let box = 0; box < 2000; box++) {
      const clicked = box % 10 < 4 ? 1 : box % 10 === 4 ? 2 : undefined;
      traffic.addImpression({ source: "recommendation", items: [A, B], clicked });
    }
    return traffic;
  }

  it("is taken out of the click rate", () => {
    const traffic = biasedTraffic();
    for (let box = 0; box < 200; box++) {
      const shown = { source: "recommendation" as const, items: [null, C] };
      traffic.addImpression(shown);
      if (box % 4 === 0) traffic.addClick({ ...shown, clicked: 2 });
    }
    const [first, second, good] = [A, B, C].map((page) => clickAppeal(traffic.data.counts, page));
    expect(first).toBeCloseTo(1, 0.8);
    expect(second).toBeCloseTo(1, 0.6);
    // Its raw rate of 25% is below the first page's 40%.
    expect(good).toBeGreaterThan(1.8 * first);
  });

  it("makes a click in the first place a smaller step than one further down", () => {
    const traffic = biasedTraffic();
    traffic.add({ page: A, from: E, time: T, source: "recommendation", position: 1 });
    traffic.add({ page: B, from: E, time: T, source: "recommendation", position: 2 });
    traffic.add({ page: C, from: E, time: T, source: "structure" });
    expect(traffic.steps(E).map(({ page }) => page)).toEqual([B, C, A]);
  });
});

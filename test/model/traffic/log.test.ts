import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MINUTE } from "../../../server/core/time.js";
import type { View } from "../../../server/core/view.js";
import { createLogBuilder, pagesBefore, viewAt, visitorAt } from "../../../server/model/traffic/log.js";
import { clickAppeal } from "../../../server/model/traffic/positions.js";
import { createReplay } from "../../../server/model/traffic/replay.js";
import { emptyTraffic, openTraffic } from "../../../server/model/traffic/traffic.js";
import { settleTraffic } from "../../../server/model/traffic/traffic-data.js";

const T = Date.UTC(2030, 0, 1);

function logOf(views: View[]) {
  const builder = createLogBuilder();
  for (const view of views) builder.add(view);
  return builder.finish();
}

describe("the log", () => {
  it("puts views in time order, keeping the order of equal times, and resolves what came before each", () => {
    const log = logOf([
      { page: 3, time: T + 45 * MINUTE, visitor: "zoë" },
      { page: 2, time: T + MINUTE, visitor: "zoë", source: "search", position: 2, list: [null, 2] },
      { page: 1, time: T + MINUTE, visitor: "zoë" },
      { page: 0, time: T, visitor: "zoë" },
      { page: 5, time: T - 1e11, from: 4 },
    ]);
    expect([...log.page]).toEqual([5, 0, 2, 1, 3]);
    expect([...log.from]).toEqual([4, -1, 0, 2, -1]);
    expect(pagesBefore(log, 3, 10)).toEqual([0, 2]);
    expect([visitorAt(log, 0), visitorAt(log, 1)]).toEqual([undefined, "zoë"]);
    expect(viewAt(log, 2)).toEqual({
      page: 2,
      time: T + MINUTE,
      from: 0,
      source: "search",
      position: 2,
      list: [null, 2],
    });
  });

  it("replays into the counts that the same views give live, and goes on from there", () => {
    const sketch = fc.record({
      page: fc.nat(6),
      pause: fc.constantFrom(0, MINUTE, 40 * MINUTE),
      visitor: fc.constantFrom(undefined, "a", "b"),
      session: fc.constantFrom(undefined, undefined, "s"),
      from: fc.constantFrom(undefined, undefined, null, 0, 1),
    });
    fc.assert(
      fc.property(fc.array(sketch, { maxLength: 120, size: "max" }), fc.nat(120), (sketches, cut) => {
        let time = T;
        const views = sketches.map(({ pause, ...view }) => {
          time += pause;
          return { ...view, time };
        });
        const live = openTraffic(emptyTraffic());
        for (const view of views) live.add(view);
        const replay = createReplay(logOf(views.slice(0, cut)), emptyTraffic());
        replay.advanceTo(cut);
        const built = openTraffic(structuredClone(settleTraffic(replay.traffic.data)));
        for (const view of views.slice(cut)) built.add(view);
        for (let page = 0; page <= 6; page++) expect(built.steps(page)).toEqual(live.steps(page));
        expect(built.history("a", 200)).toEqual(live.history("a", 200));
      }),
      { numRuns: 40 },
    );
  });

  it("replays an impression only once its time has passed", () => {
    const builder = createLogBuilder();
    for (const minutes of [0, 1]) builder.add({ page: 0, time: T + minutes * MINUTE });
    builder.addImpression({ time: T + MINUTE, source: "recommendation", items: [1, 2], clicked: 1 });
    const { traffic, advanceTo } = createReplay(builder.finish(), emptyTraffic());
    advanceTo(1);
    expect(clickAppeal(traffic.data.counts, 1)).toBe(1);
    advanceTo(2);
    expect(clickAppeal(traffic.data.counts, 1)).toBeGreaterThan(1.1);
  });
});

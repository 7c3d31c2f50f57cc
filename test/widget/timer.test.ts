import fc from "fast-check";
import { expect, it } from "vitest";
import { createTimer, IDLE_MS } from "../../widget/tracker/timer.js";

const TICK_MS = 100;
const moments = fc.array(fc.record({ ticks: fc.nat(2 * (IDLE_MS / TICK_MS)), attended: fc.option(fc.boolean()) }));

it("counts just the ticks that had the reader's attention and a recent sign of life, however often it is read", () => {
  fc.assert(
    fc.property(moments, fc.nat(), (script, start) => {
      let now = start;
      const timer = createTimer(() => now);
      let [attending, quietMs, countedMs] = [false, 0, 0];
      for (const { ticks, attended } of script) {
        for (let tick = 0; tick < ticks; tick++) {
          now += TICK_MS;
          quietMs += TICK_MS;
          if (attending && quietMs <= IDLE_MS) countedMs += TICK_MS;
        }
        expect(timer.seconds()).toBe(countedMs / 1000);
        if (attended === null) continue;
        timer.mark(attended);
        [attending, quietMs] = [attended, 0];
      }
    }),
    { seed: 20270102, numRuns: 300 },
  );
});

import { afterEach, beforeEach, expect, it } from "vitest";
import { seededRandom } from "../../server/core/random.js";
import { DAY, HOUR, MINUTE } from "../../server/core/time.js";
import { openStore } from "../../server/store/store.js";
import { describeOnBothDatabases } from "../support/databases.js";
import { PAGE_CONTENTS } from "../support/small-site.js";

const TODAY = Math.floor(Date.now() / DAY);
const noon = (daysAgo: number) => (TODAY - daysAgo) * DAY + 12 * HOUR;
const NO_ALIASES = Int32Array.from(PAGE_CONTENTS.keys());

describeOnBothDatabases("the reports' tallies", (newLocation) => {
  let store;
  const commit = (batch) => store.events.commit({ views: [], lists: [], ratings: [], visits: [], ...batch });
  async function read(days?, targets = NO_ALIASES) {
    await store.reports.refresh();
    expect(await store.reports.isBehind()).toBe(false);
    return store.reports.read(days, targets, 100);
  }

  beforeEach(async () => {
    store = await openStore(await newLocation());
    await store.imports.pages([PAGE_CONTENTS]);
  });
  afterEach(() => store.connection.close());

  it("keeps boxes that were seen apart from imported clicks, and follows later reports of a view", async () => {
    const time = noon(1);
    const box = { id: "box", page: 0, time, source: "recommendation", items: [1, 2] };
    await commit({
      views: [{ id: "a", page: 0, from: null, time, seconds: 0, source: "structure" }],
      lists: [box, { ...box, id: "search", source: "search", clicked: 1 }],
      visits: [{ id: "old", page: 5, from: 4, time, source: "recommendation", position: 4, seconds: 99_999 }],
    });
    expect((await read()).totals).toMatchObject({ views: 2, boxViews: 1, seen: 1, clicks: 0, boxSeconds: 3600 });

    await commit({
      lists: [{ ...box, items: [1, 2, 3], clicked: 3 }],
      views: [
        { id: "a", page: 0, time, seconds: 12 },
        { id: "b", page: 3, from: 0, time: time + 1000, seconds: 40, source: "structure" },
      ],
    });
    const { totals, positions, pages, paths } = await read();
    expect(totals).toEqual({
      ...{ views: 3, boxViews: 2, seen: 1, clicks: 1 },
      ...{ boxTimed: 2, boxSeconds: 3640, otherTimed: 1, otherSeconds: 12 },
    });
    const firstFour = (counts) => [0, 1, 2, 3].map((place) => counts[place] ?? 0);
    expect(firstFour(positions.seen)).toEqual([1, 1, 1, 0]);
    expect(firstFour(positions.clicks)).toEqual([0, 0, 1, 0]);
    expect(firstFour(positions.boxViews)).toEqual([0, 0, 1, 1]);
    expect([pages.seen[0], pages.clicks[0], pages.sent[0], pages.seen[4], pages.sent[4]]).toEqual([1, 1, 1, 0, 1]);
    expect(paths).toContainEqual({ from: 0, to: 3, steps: 1, byBox: 1 });
  });

  it("finds steps in visits that name no predecessor, across midnight too, and counts aliases for their target", async () => {
    const midnight = (TODAY - 3) * DAY;
    const visit = (visitor, page, minutes) => ({
      id: `${visitor}${page}`,
      visitor,
      page,
      time: midnight + minutes * MINUTE,
    });
    await commit({ visits: [visit("ann", 2, 5), visit("ann", 3, 120), visit("bo", 7, 1), visit("bo", 2, 2)] });
    expect((await read()).paths).toEqual([{ from: 7, to: 2, steps: 1, byBox: 0 }]);
    await commit({ visits: [visit("ann", 1, -5)] });
    expect((await read()).paths).toHaveLength(2);

    const { paths, pages } = await read(undefined, NO_ALIASES.with(7, 1));
    expect(paths).toEqual([{ from: 1, to: 2, steps: 2, byBox: 0 }]);
    expect([pages.views[1], pages.views[7]]).toEqual([2, 0]);
  });

  it("agrees with the log over any range, through strikes, an erasure and a restore", async () => {
    const random = seededRandom(1);
    const below = (bound) => Math.floor(random() * bound);
    // More views share one moment than a batch holds.
    let visits = Array.from({ length: 4400 }, (_, index) => ({
      id: `v${index}`,
      page: below(18),
      visitor: `reader-${below(40)}`,
      time: noon(index < 4300 ? 20 : below(600)),
    }));
    await store.imports.visits([visits]);

    async function expectAgreement(counted) {
      for (const length of [1, 7, 30, 365, 700]) {
        const first = TODAY - length + 1;
        const { totals, pages, days } = await read({ first, last: TODAY });
        const within = counted.filter(({ time }) => time >= first * DAY);
        expect(totals.views).toBe(within.length);
        expect(days.reduce((sum, { views }) => sum + views, 0)).toBe(within.length);
        expect([...pages.views]).toEqual([...NO_ALIASES].map((id) => within.filter(({ page }) => page === id).length));
      }
    }
    await expectAgreement(visits);
    await store.events.strike(noon(400), noon(200), true);
    await expectAgreement(visits.filter(({ time }) => time < noon(400) || time >= noon(200)));
    await store.events.strike(noon(400), noon(200), false);
    await store.visitors.erase("reader-3");
    visits = visits.filter(({ visitor }) => visitor !== "reader-3");
    await expectAgreement(visits);

    await store.experiments.start(["auto", "none"]);
    const lines: string[] = [];
    await store.backups.dump(async (dumped) => {
      for await (const line of dumped) lines.push(line);
    });
    await store.backups.restore(lines, { replace: true });
    expect((await read()).totals.views).toBe(visits.length);
    expect(await store.experiments.list()).toMatchObject([{ control: "auto", challenger: "none", ended: null }]);
  });

  it("keeps all of a visitor's views in one bucket of their arm, over days", async () => {
    const view = (id, daysAgo, fields) => ({ id, page: 0, time: noon(daysAgo), arm: "trial:1", ...fields });
    const heavy = [1, 2, 3, 9, 40].map((daysAgo) => view(`h${daysAgo}`, daysAgo, { visitor: "heavy", onward: true }));
    await commit({ views: [...heavy, view("x", 1, { arm: "trial:0" }), view("y", 1, { arm: "trial:0" })] });
    await store.reports.refresh();
    const arms = await store.reports.arms(noon(50));
    const filled = (counts) => [...counts].filter(Boolean);
    expect(filled(arms.get("trial:1").onward)).toEqual([5]);
    expect(filled(arms.get("trial:0").views)).toEqual([1, 1]);
  });
});

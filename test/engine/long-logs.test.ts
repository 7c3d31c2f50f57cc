import { expect, it, onTestFinished } from "vitest";
import { randomBelow, seededRandom } from "../../server/core/random.js";
import { DAY, MINUTE } from "../../server/core/time.js";
import { countUpToLatest } from "../../server/engine/jobs/stored-log.js";
import { buildCatalogue } from "../../server/model/catalogue/build-catalogue.js";
import { openCatalogue } from "../../server/model/catalogue/catalogue.js";
import { createReplay } from "../../server/model/traffic/replay.js";
import { withStore } from "../../server/store/store.js";
import { describeOnBothDatabases } from "../support/databases.js";
import { startTestEngine } from "../support/engine.js";
import { newFolder } from "../support/scratch-files.js";
import { at, PAGE_CONTENTS } from "../support/small-site.js";

const T = Date.UTC(2026, 0, 1);

describeOnBothDatabases("a log that is read in stretches", (newLocation) => {
  it("gives the counts of the whole, in whatever order it was stored", async () => {
    const random = seededRandom(1);
    const moment = () => T + randomBelow(150, random) * MINUTE;
    const page = () => randomBelow(18, random);
    const views = Array.from({ length: 400 }, (_, n) => ({
      id: `v${n}`,
      page: page(),
      time: moment(),
      visitor: `visitor ${n % 5}`,
    }));
    const lists = Array.from({ length: 50 }, (_, n) => ({
      id: `l${n}`,
      time: moment(),
      source: "recommendation" as const,
      items: [page(), page()],
      clicked: n % 3 || undefined,
    }));
    await withStore(await newLocation(), async (store) => {
      await store.imports.pages([PAGE_CONTENTS]);
      await store.events.commit({ views, lists, ratings: [], visits: [] });
      const flood = (name: string, time: number) =>
        store.imports.visits([Array.from({ length: 100 }, (_, n) => ({ id: name + n, page: 1, time: time + n }))]);
      await flood("struck", T + DAY);
      await store.events.strike(T + DAY, T + 2 * DAY, true);
      const { sequence } = await store.changes.marks();
      await flood("stored later", T + 2 * DAY);
      const catalogue = openCatalogue(await buildCatalogue(store.pages.all()));
      async function count(stretch: number) {
        const { log, earlier, views: counted } = await countUpToLatest(store, catalogue, sequence, stretch);
        const { traffic, advanceTo } = createReplay(log, earlier);
        advanceTo(log.size);
        const steps = PAGE_CONTENTS.map((_, id) => traffic.steps(id));
        const { counts, positions } = traffic.data;
        return { held: log.size, counted, steps, counts, positions, history: traffic.history("visitor 1", 100) };
      }

      const [whole, inStretches] = [await count(1000), await count(30)];
      expect(whole).toMatchObject({ held: 400, counted: 400 });
      expect(whole.positions.seen[0]).toBe(100);
      expect(inStretches.held).toBeGreaterThan(30);
      expect(inStretches.held).toBeLessThan(40);
      expect({ ...inStretches, held: 400 }).toEqual(whole);
    });
  });
});

it("serves boxes from the pages before it has trained on a long log", async () => {
  const data = newFolder();
  const views = Array.from({ length: 60_000 }, (_, n) => ({ id: `v${n}`, page: n % 18, time: T + n }));
  await withStore({ data }, async ({ imports }) => {
    await imports.pages([PAGE_CONTENTS]);
    await imports.visits([views]);
  });
  const site = await startTestEngine({ data });
  onTestFinished(site.close);
  await site.engine.ready();
  expect(site.logged.map((line) => /^Learned from (.+?) in /.exec(line)?.[1]).filter(Boolean)).toEqual([
    "18 pages",
    "18 pages and 60000 views",
  ]);
  expect(await site.box({ url: at("bridges/1") })).toHaveLength(5);
});

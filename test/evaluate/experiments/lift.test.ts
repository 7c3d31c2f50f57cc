import { describe, expect, it } from "vitest";
import { seededRandom } from "../../../server/core/random.js";
import { compareArms } from "../../../server/evaluate/experiments/lift.js";
import { BUCKETS } from "../../../server/store/reports/tally.js";

const DAYS = 30;
const ANONYMOUS_VIEWS_A_DAY = 300;
const VISITORS = 400;

/**
 * A simulated month, with a look at the end of each day. Visitors keep their arm and their own chance of going on,
 * and a few of them make most of the views.
 */
function* dailyLooks(seed: number, lift: number) {
  const random = seededRandom(seed);
  const arms = [0, 1].map(() => ({ views: new Int32Array(BUCKETS), onward: new Int32Array(BUCKETS) }));
  const unit = () => ({ arm: Number(random() < 0.5), bucket: Math.floor(random() * BUCKETS) });
  const visitors = Array.from({ length: VISITORS }, () => ({
    ...unit(),
    chance: 0.7 * random(),
    viewsADay: Math.min(60, 0.2 * (1 - random()) ** -0.9),
  }));
  function view({ arm, bucket }, chance) {
    arms[arm].views[bucket]++;
    if (random() < chance * (1 + lift * arm)) arms[arm].onward[bucket]++;
  }
  for (let day = 0; day < DAYS; day++) {
    for (let count = 0; count < ANONYMOUS_VIEWS_A_DAY; count++) view(unit(), 0.35);
    for (const visitor of visitors) {
      for (let left = visitor.viewsADay - random(); left > 0; left--) view(visitor, visitor.chance);
    }
    yield compareArms(arms[0], arms[1]);
  }
}

const even = (groups: number, views: number, onward: (group: number) => number) => ({
  views: Array.from({ length: groups }, () => views),
  onward: Array.from({ length: groups }, (_, group) => onward(group)),
});

describe("comparing an experiment's arms", () => {
  it("names a false winner in at most 5% of A/A experiments, where a plain test of views does in most", () => {
    const runs = 400;
    const wins = { ours: 0, plain: 0 };
    for (let seed = 0; seed < runs; seed++) {
      const looks = [...dailyLooks(seed, 0)];
      expect(looks.at(-1)?.lift).toBeDefined();
      wins.ours += Number(looks.some(({ verdict }) => verdict === "control" || verdict === "challenger"));
      wins.plain += Number(
        looks.some(({ arms }) => {
          const [a, b] = arms.map(({ views, onward }) => onward / views);
          return Math.abs(a - b) > 1.96 * Math.sqrt((a * (1 - a)) / arms[0].views + (b * (1 - b)) / arms[1].views);
        }),
      );
    }
    expect(wins.ours / runs).toBeLessThanOrEqual(0.05);
    expect(wins.plain / runs).toBeGreaterThan(0.5);
  });

  it("finds a real lift, and keeps it inside the interval at every look", () => {
    const runs = Array.from({ length: 100 }, (_, seed) => [...dailyLooks(seed, 0.25)]);
    const found = runs.filter((looks) => looks.some(({ verdict }) => verdict === "challenger"));
    const missed = runs.filter((looks) => looks.some(({ lift }) => lift && (lift.low > 0.25 || lift.high < 0.25)));
    expect(found.length).toBeGreaterThanOrEqual(95);
    expect(missed.length).toBeLessThanOrEqual(5);
  });

  it("gives no interval from a few units, or where nobody goes on, and says how much more is needed", () => {
    const few = [even(20, 500, (group) => 100 + group), even(20, 500, (group) => 400 + group)];
    const nobody = [even(200, 5, () => 0), even(200, 5, () => 0)];
    const empty = [even(0, 0, () => 0), even(0, 0, () => 0)];
    for (const [control, challenger] of [few, nobody, empty]) {
      const { verdict, lift, needed } = compareArms(control, challenger);
      expect([verdict, lift]).toEqual(["undecided", undefined]);
      expect(needed?.views).toBeGreaterThan(0);
    }
  });

  it("reaches a verdict with about as many more views as it asked for", () => {
    const compare = (views: number, share: number) =>
      compareArms(
        even(Math.round(views / 2), 1, (group) => Number(group % 100 < 30)),
        even(Math.round(views / 2), 1, (group) => Number(group % 100 < share)),
      );
    for (const [share, verdict] of [
      [33, "challenger"],
      [27, "control"],
      [30, "close"],
    ] as const) {
      const more = compare(1000, share).needed?.views as number;
      expect(compare(1000 + 0.85 * more, share).verdict).toBe("undecided");
      expect(compare(1000 + 1.1 * more, share).verdict).toBe(verdict);
    }
  });
});

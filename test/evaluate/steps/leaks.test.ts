import { beforeAll, describe, expect, it } from "vitest";
import { seededRandom } from "../../../server/core/random.js";
import { MINUTE, SECOND } from "../../../server/core/time.js";
import { simulate } from "../../../server/evaluate/simulator/simulate.js";
import { chooseCases } from "../../../server/evaluate/steps/cases.js";
import { startPlayback } from "../../../server/evaluate/steps/playback.js";
import { replayCases } from "../../../server/evaluate/steps/replay-cases.js";
import { COUNT, countOf } from "../../../server/model/traffic/page-counts.js";
import { buildSite, NOW, section } from "../../support/model.js";
import { type Data, prepare } from "../subject.js";

describe("the boxes of a replay", () => {
  const PAGES = 60;
  const simulation = simulate({ kind: "reference", pages: PAGES, visitors: 80, views: 1200, words: 30, consent: 0.7 });
  const views = [...simulation.views()].sort((a, b) => a.time - b.time);
  const ratings = views.flatMap(({ visitor, page, time }, index) =>
    visitor && index % 9 === 0 ? [{ visitor, page, time: time + SECOND, rating: index % 11 }] : [],
  );
  const impressions = views.map(({ page, time }, index) => {
    const items = [1, 2, 3].map((step) => (page + step) % PAGES);
    return { source: "recommendation" as const, items, time: time + SECOND, clicked: index % 4 || undefined };
  });
  const from = views[900].time;
  const turn = 1050;
  const now = views[turn - 1].time;
  let site;
  let original;

  function replay(data: Data) {
    const { subject, serving } = prepare(site, data);
    const test = chooseCases(subject.log, site.catalogue, { cases: 1000, from }, seededRandom(1));
    const { answers, learner } = replayCases(subject, serving, test, seededRandom(1));
    const boxesOf = (chosen) =>
      answers.filter(({ asked }) => chosen(asked)).map(({ asked, boxes }) => ({ index: asked.index, boxes }));
    return { learner, before: boxesOf(({ index }) => index < turn), after: boxesOf(({ index }) => index > turn) };
  }

  beforeAll(async () => {
    site = await buildSite([...simulation.pages()]);
    original = replay({ views, ratings, impressions });
  });

  it("stay the same whatever comes later", () => {
    const elsewhere = (page: number) => (page * 7 + 3) % PAGES;
    const changed = replay({
      views: [
        ...views
          .slice(0, turn)
          .map((view) => (view.time + (view.seconds ?? 0) * SECOND > now ? { ...view, seconds: 3000 } : view)),
        ...views.slice(turn).map((view) => ({ ...view, page: elsewhere(view.page) })),
        ...Array.from({ length: 300 }, (_, index) => ({
          page: 5,
          from: 6,
          time: now + MINUTE,
          visitor: `late ${index}`,
        })),
      ],
      ratings: [
        ...ratings.map((rating) => (rating.time < now ? rating : { ...rating, rating: 10 - rating.rating })),
        ...views.slice(900, turn).flatMap(({ visitor, page }) => {
          const late = { visitor: visitor!, page, rating: 10 };
          return visitor ? [late, { ...late, time: now + SECOND }] : [];
        }),
      ],
      impressions: impressions.map((shown) => (shown.time < now - 30 * MINUTE ? shown : { ...shown, clicked: 3 })),
    });
    expect(original.learner).not.toBe("fixed");
    expect(original.before.length).toBeGreaterThan(50);
    expect(changed.before).toEqual(original.before);
    expect(changed.after).not.toEqual(original.after);
  });
});

describe("playback", () => {
  const at = (minutes: number) => NOW + minutes * MINUTE;
  const quietViews = [0, 10, 11, 20, 60].map((minutes) => ({ page: 0, time: at(minutes) }));
  const play = (site, data: Data) =>
    startPlayback(prepare(site, { algorithms: [], ...data }).subject, 1, seededRandom(1));

  it("tells a reading time only once it is over", async () => {
    const views = quietViews.with(1, { page: 1, time: at(10), visitor: "ann", seconds: 300 } as any);
    const { model, advanceTo } = play(await buildSite(section("a", 3)), { views });
    const secondsAt = (known: number) => advanceTo(known) && model.traffic.history("ann", 1)[0].seconds;
    expect([2, 3, 4].map(secondsAt)).toEqual([undefined, undefined, 300]);
  });

  it("tells a rating only once it is given, and never one without a time", async () => {
    const ratings = [at(5), at(15), undefined].map((time, page) => ({ visitor: "ann", page, rating: 7, time }));
    const { model, advanceTo } = play(await buildSite(section("a", 3)), { views: quietViews, ratings });
    const ratedAt = (known: number) =>
      advanceTo(known) && [0, 1, 2].filter((page) => model.taste.ratingOf("ann", page));
    expect([2, 5].map(ratedAt)).toEqual([[0], [0, 1]]);
  });

  it("holds back a shown list, which knows its own click", async () => {
    const impressions = [{ source: "recommendation" as const, items: [2], clicked: 1, time: at(9) }];
    const { model, advanceTo } = play(await buildSite(section("a", 3)), { views: quietViews, impressions });
    const clickedAt = (known: number) => advanceTo(known) && countOf(model.traffic.data.counts, 2, COUNT.clicks) > 0;
    expect([2, 4, 5].map(clickedAt)).toEqual([false, false, true]);
  });

  it("hides a page until it is published, found or first read", async () => {
    const site = await buildSite([
      { url: "/old" },
      { url: "/published", published: at(15) },
      { url: "/found", firstSeen: at(30) },
      { url: "/redated", published: at(500) },
      { url: "/later", published: at(500) },
    ]);
    const { advanceTo, end } = play(site, { views: quietViews.with(2, { page: 3, time: at(11) }) });
    const shown = () => [0, 1, 2, 3, 4].filter(site.catalogue.isEligible).join("");
    expect([2, 3, 4, 5].map((known) => advanceTo(known) && shown())).toEqual(["0", "03", "013", "0123"]);
    end();
    expect(shown()).toBe("01234");
  });
});

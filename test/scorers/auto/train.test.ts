import { describe, expect, it } from "vitest";
import { type Random, randomBelow, seededRandom } from "../../../server/core/random.js";
import { HOUR, MINUTE } from "../../../server/core/time.js";
import type { View } from "../../../server/core/view.js";
import { createLogBuilder } from "../../../server/model/traffic/log.js";
import { openTraffic } from "../../../server/model/traffic/traffic.js";
import { type TrainingInput, train } from "../../../server/scorers/auto/train.js";
import { adaptScorer } from "../../../server/scorers/custom.js";
import { buildSite, NOW, type Site, section } from "../../support/model.js";

const PAGES = 200;
const anyPage = (random: Random) => randomBelow(PAGES, random);

/** Visits of two pages, one an hour. */
function visits(
  count: number,
  next: (page: number, random: Random) => number,
  { first = 0, known = true } = {},
): View[] {
  const random = seededRandom(first + 7);
  return Array.from({ length: count }, (_, visit) => {
    const page = anyPage(random);
    const time = NOW + (first + visit) * HOUR;
    const visitor = known ? `v${first + visit}` : undefined;
    return [
      { page, time, visitor },
      { page: next(page, random), from: page, time: time + MINUTE, visitor },
    ];
  }).flat();
}

function trainOn(site: Site, views: View[], input: Partial<TrainingInput> = {}) {
  const builder = createLogBuilder();
  for (const view of views) builder.add(view);
  const { traffic, ranker } = structuredClone(
    train({ ...site.model, log: builder.finish(), random: seededRandom(1), ...input }),
  );
  Object.assign(site.model, { traffic: openTraffic(traffic), ranker });
  return ranker;
}

/** Each page links to the next, and has a twin in text a hundred pages on. */
const linkedSite = () =>
  buildSite(
    section("p", PAGES).map((page, id) => ({
      ...page,
      links: [`/p/${(id + 1) % PAGES}`],
      text: `twin${id % 100} word${id}`,
    })),
  );
const toLink = (page: number) => (page + 1) % PAGES;
const toTwin = (page: number) => (page + 100) % PAGES;
const hitRateOf = ({ report }: ReturnType<typeof trainOn>, name: string) =>
  report.contest.find((entry) => entry.name === name)!.hitRate;

describe("training", () => {
  it("keeps the fixed weights, and still counts every view, when there is little to learn from", async () => {
    const site = await linkedSite();
    expect(trainOn(site, []).report.learner).toBe("fixed");
    expect(
      trainOn(
        site,
        visits(50, () => 7),
      ).learned,
    ).toBeUndefined();
    expect(site.model.traffic.views(7)).toBeGreaterThanOrEqual(50);
  });

  it.each([true, false])(
    "learns what this site's readers follow, for pages with no steps too (known: %s)",
    async (known) => {
      const site = await linkedSite();
      expect(site.box("/p/5", { algorithm: "auto" })[0]).toBe("/p/6");
      const views = visits(400, toTwin, { known }).filter(({ page }) => page % 100 !== 5);
      const { report } = trainOn(site, views);
      const [first] = site.items("/p/5", { algorithm: "auto" });
      expect([first.page, first.reason]).toEqual([105, expect.stringMatching(/similar/)]);
      expect(report.candidateRecall).toBe(1);
      expect(report.importance.slice(0, 3).map(({ name }) => name)).toContain("text similarity");
    },
  );

  it("shows a page that readers suddenly go on to, though the log has taught that only links matter", async () => {
    const site = await linkedSite();
    trainOn(site, visits(400, toLink));
    expect(site.box("/p/5", { algorithm: "auto" })).not.toContain("/p/77");
    for (let reader = 0; reader < 6; reader++) site.model.traffic.add({ page: 77, from: 5, time: NOW + 500 * HOUR });
    const surged = site.items("/p/5", { algorithm: "auto" }).find(({ page }) => page === 77);
    expect(surged?.score).toBeGreaterThan(0.15);
    expect(surged?.reason).toMatch(/went on/);
  });

  it("finds nothing in steps that are pure chance, as it would if a step reached its own features", async () => {
    const ranker = trainOn(
      await buildSite(section("p", PAGES)),
      visits(1500, (_, random) => anyPage(random)),
    );
    expect(ranker.report.contest.length).toBeGreaterThan(5);
    // Chance gives 5 in 199.
    for (const { hitRate } of ranker.report.contest) expect(hitRate).toBeLessThan(0.08);
  });

  it("gives the same ranker for the same seed", async () => {
    const site = await linkedSite();
    const views = visits(400, (page, random) => (random() < 0.5 ? toTwin(page) : anyPage(random)));
    expect(trainOn(site, views).learned).toEqual(trainOn(site, views).learned);
  });

  it("keeps the previous ranker only where that does better on the held-back steps", async () => {
    const site = await linkedSite();
    const previous = trainOn(site, visits(300, toTwin));
    // Bots that follow links outnumber the readers for a while, and then leave.
    const flood = [...visits(900, toLink, { first: 300 }), ...visits(150, toTwin, { first: 1200 })];
    const kept = trainOn(site, flood, { previous });
    expect(kept.report.contest.map(({ name }) => name)).toContain("previous");
    expect(["previous", "related"]).toContain(kept.report.learner);
    expect(kept.learned!.formula).toEqual(previous.learned!.formula);

    const replaced = trainOn(site, visits(400, toLink, { first: 300 }), { previous });
    expect(replaced.learned!.formula.weights).not.toEqual(previous.learned!.formula.weights);
  });
});

describe("a site's own scorer", () => {
  const numberOf = ({ url }: { url: string }) => Number(url.split("/").at(-1));
  const partnerOf = (page: number) => (page * 7 + 3) % PAGES;
  const partner = adaptScorer({
    name: "partner",
    reason: "Goes with this one",
    candidates: ({ page }) =>
      page ? [`https://site.test/p/${partnerOf(numberOf(page))}`, "https://elsewhere.test/"] : [],
    score: (candidate, { page }) => (page && numberOf(candidate) === partnerOf(numberOf(page)) ? 1000 : undefined),
  });
  const ask = { algorithm: "auto", scorers: { partner } };

  it("becomes a feature, a contestant and a reason, and can be dropped again without a training", async () => {
    const site = await linkedSite();
    const views = visits(600, (page, random) => (random() < 0.7 ? partnerOf(page) : toLink(page)));
    const ranker = trainOn(
      site,
      views.filter(({ page, from }) => page !== 5 && from !== 5),
      { extra: { partner } },
    );
    expect(hitRateOf(ranker, "partner")).toBeGreaterThan(0.5);
    const items = site.items("/p/5", ask);
    expect(items.slice(0, 2).map(({ page }) => page)).toEqual([partnerOf(5), 6]);
    expect(items[0].reason).toBe("Goes with this one");
    expect(site.box("/p/5", { algorithm: "auto" })[0]).toBe("/p/6");
  });

  it("serves alone when it beats the learners", async () => {
    const site = await linkedSite();
    // Its answer lies beyond the candidates that auto takes from it.
    const hidden = adaptScorer({
      name: "hidden",
      candidates: () => section("p", PAGES).map(({ url }) => `https://site.test${url}`),
      score: (candidate, { page }) => (page && numberOf(candidate) === partnerOf(numberOf(page)) ? 1 : 0),
    });
    expect(trainOn(site, visits(300, partnerOf), { extra: { hidden } }).report.learner).toBe("hidden");
    expect(site.box("/p/20", { algorithm: "auto", scorers: { hidden } })[0]).toBe(`/p/${partnerOf(20)}`);
  });
});

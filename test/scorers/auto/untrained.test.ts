import { describe, expect, it } from "vitest";
import { buildSite, section } from "../../support/model.js";
import { describeScorer } from "../contract.js";

describeScorer("auto");

const TOPICS = [
  ...section("air", 8, { categories: ["Transport/Aircraft"], text: "wing lift turbofan cockpit" }),
  ...section("bridge", 8, { categories: ["Structures/Bridges"], text: "cable arch deck pier" }),
  ...section("metal", 3, { categories: ["Materials"], text: "steel fatigue crack alloy" }),
  ...section("misc", 30),
].map((page) => ({ ...page, title: "" }));
const AUTO = { algorithm: "auto" };
const countIn = (box: string[], folder: string) => box.filter((path) => path.startsWith(`/${folder}/`)).length;

describe("auto with nothing learned", () => {
  it("leads with a page that is linked and alike, then linked, and says why", async () => {
    const site = await buildSite([{ ...TOPICS[0], links: ["/misc/3", "/air/5"] }, ...TOPICS.slice(1)]);
    const items = site.items("/air/0", AUTO);
    expect(items[0].page).toBe(site.page("/air/5"));
    expect(items.find(({ page }) => page === site.page("/misc/3"))?.reason).toMatch(/^Linked from/);
    expect(items[4].reason).toMatch(/similar|Aircraft/);
  });

  it("does not repeat the links of a listing", async () => {
    const site = await buildSite([{ url: "/", status: "listing", links: ["/misc/3"] }, ...TOPICS]);
    for (const { reason } of site.items("/", AUTO)) expect(reason).not.toMatch(/^Linked from/);
  });

  it("follows steps as soon as they are counted, anonymous ones too", async () => {
    const site = await buildSite(TOPICS);
    expect(site.box("/metal/0", AUTO)).not.toContain("/misc/20");
    for (let time = 1; time <= 3; time++)
      site.traffic.add({ page: site.page("/misc/20"), from: site.page("/metal/0"), time });
    const [first] = site.items("/metal/0", AUTO);
    expect([first.page, first.reason]).toEqual([site.page("/misc/20"), expect.stringMatching(/went on/)]);
  });

  it.each(["/metal/0", "/misc/0", "/unknown"])(
    "gives readers of different topics their own boxes on %s",
    async (path) => {
      const site = await buildSite(TOPICS);
      for (const topic of ["air", "bridge"])
        site.read(
          topic,
          [0, 1, 2].map((page) => `/${topic}/${page}`),
          { seconds: 60 },
        );
      for (const [own, other] of [
        ["air", "bridge"],
        ["bridge", "air"],
      ]) {
        for (const trail of [[], [0, 1, 2].map((page) => `/${own}/${page}`)]) {
          const box = site.box(path, { ...AUTO, visitor: own, trail });
          expect(countIn(box, own)).toBeGreaterThanOrEqual(3);
          expect(countIn(box, other)).toBe(0);
          for (const read of [0, 1, 2]) expect(box).not.toContain(`/${own}/${read}`);
        }
      }
    },
  );

  it("puts the step that nearly every reader takes above the pages of the same topic", async () => {
    const site = await buildSite(TOPICS);
    for (let reader = 0; reader < 8; reader++) site.read(`r${reader}`, ["/air/0", "/bridge/4"]);
    expect(site.box("/air/0", { ...AUTO, trail: ["/air/2", "/air/3"] })[0]).toBe("/bridge/4");
  });

  it("passes over the few pages that most of a manual's links lead to", async () => {
    const hubs = ["/glossary", "/errors", "/types"];
    const manual = section("module", 300, { title: "" }).map((page, number) => ({
      ...page,
      text: `subject${Math.floor(number / 10)} own${number}`,
      links: [...hubs, `/module/${number ^ 1}`],
    }));
    const site = await buildSite([...manual, ...hubs.map((url) => ({ url }))]);
    const box = site.box("/module/40", AUTO);
    expect([box[0], countIn(box, "module")]).toEqual(["/module/41", 5]);
  });

  it("takes a long read for more than a glance", async () => {
    const site = await buildSite(TOPICS);
    site.read("v", ["/air/0", "/air/1"], { seconds: 200 });
    site.read("v", ["/bridge/0", "/bridge/1"], { seconds: 2 });
    expect(site.box("/misc/0", { ...AUTO, visitor: "v" })[0]).toMatch(/^\/air\//);
  });

  it("prefers the page that is clicked more than its place in the box explains", async () => {
    const site = await buildSite(TOPICS);
    const [first, second] = site.items("/air/0", AUTO).map(({ page }) => page);
    const show = (items: number[], clicked?: number) =>
      site.traffic.addImpression({ source: "recommendation", items, clicked });
    site.traffic.add({ page: site.page("/misc/0"), time: 1 });
    for (let box = 0; box < 1000; box++) {
      show([site.page("/misc/1"), site.page("/misc/2")], box % 20 < 8 ? 1 : box % 20 === 8 ? 2 : undefined);
      if (box < 200) show([first, second], box % 20 < 4 ? 1 : box % 20 < 7 ? 2 : undefined);
    }
    const box = site.items("/air/0", { ...AUTO, limit: 7 }).map(({ page }) => page);
    expect([box[0], box[6]]).toEqual([second, first]);
  });

  it("gives editors contributions that add up to the difference between two scores", async () => {
    const site = await buildSite([{ ...TOPICS[0], links: ["/air/5"] }, ...TOPICS.slice(1)]);
    const [recommender, ...rest] = site.request("/air/0", AUTO);
    const { choices, opinion } = recommender.rank(...rest);
    const [best, next] = choices.map(({ page }) => opinion!.factors(page));
    const total = (factors: typeof best) => factors.reduce((sum, { contribution }) => sum + contribution!, 0);
    expect(best[0]).toMatchObject({ name: "linked from this page", value: 1 });
    expect(total(best) - total(next)).toBeCloseTo(Math.log(choices[0].score / choices[1].score));
  });
});

import { describe, expect, it } from "vitest";
import { argo } from "../../../server/scorers/argo/argo.js";
import { distanceFactor, evidenceOf } from "../../../server/scorers/argo/factors.js";
import { ARGO_DEFAULTS } from "../../../server/scorers/argo/options.js";
import { Profile } from "../../../server/scorers/argo/profile.js";
import { CALCULI } from "../../../server/scorers/argo/variants.js";
import { buildSite, section } from "../../support/model.js";
import { describeScorer } from "../contract.js";

const READ = { page: 0, time: 0, seconds: 30, chain: 2, source: "recommendation", position: 1 } as const;
const SECTIONS = ["Wind", "Solar", "Tides"].flatMap((name) => section(name.toLowerCase(), 3, { categories: [name] }));

describe("factors", () => {
  it("follow equations 1 to 3", () => {
    expect(evidenceOf(READ, ARGO_DEFAULTS)).toEqual({ time: 0.5, chain: 0.25, source: 0.6, order: 0.9 });
    expect(evidenceOf({ ...READ, seconds: 500, chain: 9 }, ARGO_DEFAULTS)).toMatchObject({ time: 1, chain: 1 });
    expect([2, 10, Number.POSITIVE_INFINITY].map((steps) => distanceFactor(steps, ARGO_DEFAULTS))).toEqual([0.8, 0, 0]);
  });

  it("are left out where not observed, which differs from zero", () => {
    expect(evidenceOf({ page: 0, time: 0, chain: 1 }, ARGO_DEFAULTS)).toEqual({ chain: 1 / 16 });
    expect(evidenceOf({ ...READ, seconds: 0 }, ARGO_DEFAULTS).time).toBe(0);
    expect(evidenceOf({ ...READ, source: "structure" }, ARGO_DEFAULTS).order).toBeUndefined();
  });
});

describe.each([
  { variant: "by-printed", na: 0.0675, p: 0.03375, score: 0.14, untriggered: 0.28, skipped: 0.005, ignored: 0.045 },
  { variant: "cf-printed", na: 0.985, p: 0.9925, score: 0.935, untriggered: 0.87, skipped: 0.505, ignored: 0.545 },
  { variant: "fz-printed", na: 0.25, p: 0.625, score: 0.675, untriggered: 0.35, skipped: 0.505, ignored: 0.545 },
] as const)("$variant", ({ variant, na, p, score, untriggered, skipped, ignored }) => {
  describeScorer(variant);

  it("weighs a 30 s read, second in a chain, chosen from a box", async () => {
    const { network } = await buildSite(SECTIONS);
    expect(CALCULI[variant](ARGO_DEFAULTS).weigh(evidenceOf(READ, ARGO_DEFAULTS), true)).toBeCloseTo(na, 10);
    const profile = new Profile(network, [READ], variant);
    expect(profile.page(0)).toBeCloseTo(p, 10);
    expect(profile.category(network.find("wind")!)).toBeCloseTo(p, 10);
    expect(profile.page(1)).toBe(0.5);
  });

  it("updates the items above and below the click", async () => {
    const site = await buildSite(SECTIONS);
    site.read("ann", ["/wind/0"], { source: "search", position: 3, list: [3, null, 0, 6] });
    const profile = new Profile(site.network, site.traffic.history("ann", 10), variant);
    expect(profile.page(3)).toBeCloseTo(skipped, 10);
    expect(profile.page(6)).toBeCloseTo(ignored, 10);
  });

  it("scores a sibling by the network alone up to ten views, and with P from the eleventh", async () => {
    const site = await buildSite(SECTIONS);
    const siblingScore = () =>
      site.items("/wind/0", { algorithm: variant, visitor: "ann" }).find(({ page }) => page === 1)!.score;
    site.read("ann", Array(10).fill("/solar/0"));
    expect(siblingScore()).toBeCloseTo(untriggered, 10);
    site.read("ann", ["/solar/0"]);
    expect(siblingScore()).toBeCloseTo(score, 10);
    expect(siblingScore()).toBeCloseTo(score, 10);
  });
});

it("takes equation 8's other branch from P = 0", () => {
  expect(CALCULI["fz-printed"](ARGO_DEFAULTS).update(0, 0.25)).toBe(0.75);
});

it("takes its constants from the options", async () => {
  const site = await buildSite(SECTIONS);
  site.read("ann", ["/solar/0"]);
  const relations = { ...ARGO_DEFAULTS.relations, sibling: 0.5 };
  const scorers = { own: argo("by-printed", { trigger: 0, horizon: 4, initial: 0.2, relations }) };
  expect(site.items("/wind/0", { algorithm: "own", scorers, visitor: "ann" })[0].score).toBeCloseTo(0.5 * 0.5 * 0.2);
});

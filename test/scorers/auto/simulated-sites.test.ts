import { describe, expect, it } from "vitest";
import { simulate } from "../../../server/evaluate/simulator/simulate.js";
import { compareOnSimulation, SINGLE_METHODS } from "../../support/compare-on-simulation.mjs";

const SITES = [
  { kind: "news", pages: 300, visitors: 1500, views: 7000 },
  { kind: "portal", pages: 300, visitors: 5000, views: 8000 },
  { kind: "reference", pages: 400, visitors: 800, views: 6000, words: 40, consent: 0.2 },
] as const;

describe.each(SITES)("a simulated $kind site", (site) => {
  it("is the same for a seed, and of the size asked for", () => {
    const views = [...simulate(site).views()];
    expect(views).toHaveLength(site.views);
    expect([...simulate(site).pages()]).toHaveLength(site.pages);
    expect(JSON.stringify([...simulate(site).views()])).toBe(JSON.stringify(views));
    expect(JSON.stringify([...simulate({ ...site, seed: 2 }).views()])).not.toBe(JSON.stringify(views));
  });

  it("has auto behind no single method", async () => {
    const { live, steps } = await compareOnSimulation(site, { tested: 2000, modes: ["live"] });
    expect(steps).toBeGreaterThan(1000);
    for (const method of SINGLE_METHODS) expect(live.auto, method).toBeGreaterThanOrEqual(live[method]);
  });
});

// Compares `auto` with the single methods on simulated sites: node test/bench/simulated-sites.mjs [NAME]...
import { compareOnSimulation, SINGLE_METHODS } from "../support/compare-on-simulation.mjs";

const NEWS = { kind: "news", pages: 10_000, visitors: 80_000, views: 440_000 };
const PORTAL = { kind: "portal", pages: 300, visitors: 60_000, views: 100_000 };
const REFERENCE = { kind: "reference", pages: 3000, visitors: 8000, views: 60_000, words: 150 };
const SITES = {
  news: [NEWS, { tested: 15_000 }],
  "news-undated": [NEWS, { tested: 15_000, dated: false }],
  "news-anonymous": [{ ...NEWS, consent: 0.1 }, { tested: 15_000 }],
  "news-small": [{ ...NEWS, pages: 300, visitors: 3000, views: 12_000 }, { tested: 2000 }],
  portal: [PORTAL, { tested: 10_000 }],
  "portal-small": [{ ...PORTAL, views: 8000 }, { tested: 5000 }],
  reference: [REFERENCE, { tested: 8000 }],
  "reference-anonymous": [{ ...REFERENCE, consent: 0.1 }, { tested: 8000 }],
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SITES);
console.log(["| Simulated site", "Counts", "Steps", "auto", ...SINGLE_METHODS, "Learner |"].join(" | "));
console.log(`|${"---|".repeat(5 + SINGLE_METHODS.length)}`);
for (const name of names) {
  const result = await compareOnSimulation(...SITES[name]);
  for (const mode of ["frozen", "live"]) {
    const rates = Object.values(result[mode]).map((rate) => rate.toFixed(3));
    console.log(`| ${[name, mode, result.steps, ...rates, result.report.learner].join(" | ")} |`);
    if (result[mode].auto < Math.max(...Object.values(result[mode]))) process.exitCode = 1;
  }
}

// Time and memory of counting, training and ranking on a simulated site: node test/bench/ranker-scale.mjs [VIEWS]
import { NO_CONTENT } from "../../dist/server/core/content.js";
import { seededRandom } from "../../dist/server/core/random.js";
import { simulate } from "../../dist/server/evaluate/simulator/simulate.js";
import { createLogBuilder, viewAt, visitorAt } from "../../dist/server/model/traffic/log.js";
import { openTraffic } from "../../dist/server/model/traffic/traffic.js";
import { createRecommender } from "../../dist/server/recommend/recommend.js";
import { compileRules } from "../../dist/server/recommend/rules.js";
import { stepAt } from "../../dist/server/scorers/auto/steps.js";
import { train } from "../../dist/server/scorers/auto/train.js";
import { createScorers } from "../../dist/server/scorers/registry.js";
import { siteOf } from "../support/compare-on-simulation.mjs";

const views = Number(process.argv[2] ?? 1_000_000);
const TESTED = 20_000;

async function timed(name, work, count) {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  const time = count ? `${((user + system) / count).toFixed(1)} µs each` : `${((user + system) / 1e6).toFixed(1)} s`;
  console.log(`${name}: ${time} of CPU; peak so far ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
  return result;
}

function bytesIn(data) {
  if (ArrayBuffer.isView(data)) return data.byteLength;
  return typeof data === "object" ? Object.values(data).reduce((sum, part) => sum + bytesIn(part), 0) : 0;
}

const simulation = simulate({ kind: "reference", pages: views / 100, visitors: views / 10, views, words: 100 });
const site = await timed("Simulating and indexing pages", () => siteOf(simulation.pages()));
const log = await timed("Simulating and sorting views", () => {
  const builder = createLogBuilder();
  for (const view of simulation.views()) builder.add(view);
  return builder.finish();
});
const split = views - TESTED;
const { traffic, ranker } = await timed("Counting and training", () =>
  train({ ...site, log: { ...log, size: split }, random: seededRandom(1) }),
);
const parts = { log, traffic, ...traffic, ranker };
const sizes = Object.entries(parts).map(([name, data]) => `${name} ${Math.round(bytesIn(data) / 2 ** 20)}`);
console.log(`MB: ${sizes.filter((size) => !size.endsWith(" 0")).join(", ")}`);

const model = { ...site, ranker, traffic: openTraffic(traffic) };
const recommender = createRecommender({ scorers: createScorers() });
const rules = compileRules(NO_CONTENT, site.catalogue);
const later = Array.from({ length: TESTED }, (_, place) => split + place);
const steps = later.map((index) => stepAt(log, index)).filter(Boolean);
const queries = steps.map(({ situation }) => ({
  ...situation,
  url: site.catalogue.url(situation.page),
  limit: 5,
  now: 0,
}));
for (const algorithm of ["markov", "auto"]) {
  const isHit = (query, place) =>
    recommender.recommend(model, rules, { ...query, algorithm }).some(({ page }) => page === steps[place].next);
  const hits = await timed(`A box by ${algorithm}`, () => queries.filter(isHit).length, queries.length);
  console.log(`  hit rate at 5: ${(hits / queries.length).toFixed(3)}`);
}
const live = later.map((index) => ({ ...viewAt(log, index), visitor: visitorAt(log, index) }));
await timed("A live view", () => live.map((view) => model.traffic.add(view)), live.length);

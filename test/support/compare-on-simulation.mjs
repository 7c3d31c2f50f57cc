// Shared by a test and a benchmark, so it is plain JavaScript over the built files.
import { NO_CONTENT } from "../../dist/server/core/content.js";
import { seededRandom } from "../../dist/server/core/random.js";
import { simulate } from "../../dist/server/evaluate/simulator/simulate.js";
import { buildCatalogue } from "../../dist/server/model/catalogue/build-catalogue.js";
import { openCatalogue } from "../../dist/server/model/catalogue/catalogue.js";
import { emptyTaste, openTaste } from "../../dist/server/model/taste/taste.js";
import { createLogBuilder } from "../../dist/server/model/traffic/log.js";
import { createReplay } from "../../dist/server/model/traffic/replay.js";
import { emptyTraffic } from "../../dist/server/model/traffic/traffic-data.js";
import { buildNetwork } from "../../dist/server/network/build-network.js";
import { openNetwork } from "../../dist/server/network/network.js";
import { createRecommender } from "../../dist/server/recommend/recommend.js";
import { compileRules } from "../../dist/server/recommend/rules.js";
import { singleMethods } from "../../dist/server/scorers/auto/methods.js";
import { stepAt } from "../../dist/server/scorers/auto/steps.js";
import { train } from "../../dist/server/scorers/auto/train.js";
import { createScorers } from "../../dist/server/scorers/registry.js";

export const SINGLE_METHODS = [...singleMethods({}).keys()];

export async function siteOf(pages) {
  const catalogue = openCatalogue(await buildCatalogue(pages));
  const network = openNetwork(buildNetwork(catalogue, NO_CONTENT));
  return { catalogue, network, taste: openTaste(emptyTaste(), catalogue) };
}

/**
 * Trains on a simulated site's views but the last `tested`, and gives each algorithm's hit rate at 5 on those:
 * `frozen` with the counts as they stood at the training, and `live` with each view counted as it comes.
 */
export async function compareOnSimulation(options, { tested, modes = ["frozen", "live"], dated = true }) {
  const simulation = simulate(options);
  const pages = Array.from(simulation.pages(), (page) => (dated ? page : { ...page, published: undefined }));
  const site = await siteOf(pages);
  const { catalogue } = site;
  const builder = createLogBuilder();
  for (const view of simulation.views()) builder.add(view);
  const log = builder.finish();
  const split = log.size - tested;
  const { ranker } = train({ ...site, log: { ...log, size: split }, random: seededRandom(1) });

  const steps = Array.from({ length: tested }, (_, later) => stepAt(log, split + later))
    .filter((step) => step && step.known > split && !step.situation.trail.includes(step.next))
    .sort((a, b) => a.known - b.known);
  const replay = createReplay(log, emptyTraffic({ pages: catalogue.size, views: log.size }));
  replay.advanceTo(split);
  const model = { ...site, ranker, traffic: replay.traffic };
  const recommender = createRecommender({ scorers: new Map([...createScorers(), ...singleMethods({})]) });
  const rules = compileRules(NO_CONTENT, catalogue);
  const result = { report: ranker.report, steps: steps.length };
  for (const mode of modes) {
    result[mode] = Object.fromEntries(["auto", ...SINGLE_METHODS].map((name) => [name, 0]));
    for (const { situation, next, known } of steps) {
      if (mode === "live") replay.advanceTo(known);
      const query = { ...situation, url: catalogue.url(situation.page), limit: 5, now: log.time[known - 1] };
      for (const algorithm of Object.keys(result[mode])) {
        const { choices } = recommender.rank(model, rules, { ...query, algorithm });
        if (choices.some(({ page }) => page === next)) result[mode][algorithm] += 1 / steps.length;
      }
    }
  }
  return result;
}

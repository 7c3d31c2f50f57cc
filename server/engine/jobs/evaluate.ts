import { DesirepathError } from "../../core/errors.js";
import { seededRandom } from "../../core/random.js";
import { didYouMean } from "../../core/suggest.js";
import { evaluateOrders } from "../../evaluate/orders/evaluate-orders.js";
import { RATING } from "../../evaluate/orders/orderers.js";
import { evaluateRatings } from "../../evaluate/ratings/evaluate-ratings.js";
import type { Part, Report } from "../../evaluate/report.js";
import type { CaseOptions } from "../../evaluate/steps/cases.js";
import { evaluateSteps } from "../../evaluate/steps/evaluate-steps.js";
import type { Subject } from "../../evaluate/subject.js";
import { buildCatalogue } from "../../model/catalogue/build-catalogue.js";
import { openCatalogue } from "../../model/catalogue/catalogue.js";
import { buildNetwork } from "../../network/build-network.js";
import { openNetwork } from "../../network/network.js";
import { compileRules } from "../../recommend/rules.js";
import { allTime } from "../../store/log.js";
import { openRecommender } from "../boxes.js";
import { readContent } from "../stored-content.js";
import type { JobContext } from "./jobs.js";
import { readRatings } from "./site-data.js";
import { readImages } from "./site-images.js";
import { readLog } from "./stored-log.js";

export interface EvaluationOptions extends CaseOptions {
  parts: readonly Part[];
  /** All, unless given. */
  algorithms?: string[];
  limit: number;
  seed: number;
}

/** Reads the store and changes none of its data, so it may run beside an engine. */
export async function evaluate(context: JobContext, options: EvaluationOptions): Promise<Report> {
  const { store, config } = context;
  const { parts, seed, limit } = options;
  const { custom, scorers, recommender } = await openRecommender(config);
  const algorithms = chosenFrom([...new Set([...scorers.keys(), RATING])], options.algorithms);
  const onProgress = (stage: string, done: number, total: number) => context.report({ stage, done, total });

  const { sequence } = await store.changes.marks();
  const content = await readContent(store);
  const catalogue = openCatalogue(await buildCatalogue(store.pages.all()));
  onProgress("Loading", 1, 3);
  const network = openNetwork(buildNetwork(catalogue, content, config.argo.horizon));
  const log = await readLog(store, catalogue, allTime(sequence));
  onProgress("Loading", 2, 3);
  const ratings = await readRatings(store, catalogue);
  const orders = await store.log.orders();
  onProgress("Loading", 3, 3);
  const images = (await readImages(context, catalogue, 0)).features;
  const { defaultCorrelation } = config;
  const subject: Subject = {
    catalogue,
    network,
    log,
    ratings,
    images,
    defaultCorrelation,
    extra: custom,
    algorithms,
    onProgress,
  };

  const report: Report = {
    site: catalogue.directory.origins[0],
    made: new Date().toISOString(),
    seed,
    stored: { pages: catalogue.newest.length, views: log.size, ratings: ratings.length, orderRows: orders.length },
    missing: {},
  };
  if (parts.includes("steps")) {
    const rankers = algorithms.filter((name) => scorers.has(name));
    const serving = { recommender, rules: compileRules(content, catalogue), limit };
    if (rankers.length > 0) report.steps = evaluateSteps({ ...subject, algorithms: rankers }, serving, options);
    if (rankers.length > 0 && !report.steps) report.missing.steps = whyNoSteps(log.size, options);
  }
  if (parts.includes("orders")) {
    const titles = new Map((await store.studies.list()).map(({ id, title }) => [id, title]));
    if (orders.length > 0)
      report.orders = evaluateOrders(subject, { orders, titles, scorers, argo: config.argo, seed });
    else report.missing.orders = "There are no ordered lists. Run a study (desirepath study create), or import orders.";
  }
  if (parts.includes("ratings")) {
    report.ratings = evaluateRatings({
      ...subject,
      random: seededRandom(seed),
      onProgress: (done, total) => onProgress("Predicting ratings", done, total),
    });
    if (!report.ratings) report.missing.ratings = whyNoRatings(ratings.length);
  }
  return report;
}

function chosenFrom(known: string[], wanted = known): string[] {
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown === undefined) return [...new Set(wanted)];
  const remedy = didYouMean(unknown, known, `Use any of: ${known.join(", ")}. Load your own with --scorer.`);
  throw new DesirepathError("unknown-algorithm", `There is no algorithm named "${unknown}". ${remedy}`);
}

function whyNoSteps(views: number, { from }: EvaluationOptions): string {
  if (views === 0) return "There are no views to replay. Add the tag to the site, or import a web server's log.";
  const remedy =
    from === undefined ? "Import a longer log, or come back after more traffic." : "Try an earlier --from.";
  return `Too little data to replay: the test period has no step from one page to another that a box could have offered. ${remedy}`;
}

function whyNoRatings(ratings: number): string {
  return ratings === 0
    ? "There are no ratings. Add the rating element to the site, or import ratings."
    : "Too little data to predict ratings: no visitor has given enough for some to be set aside.";
}

import { meanOf } from "../../core/numbers.js";
import { holdOut } from "../../model/taste/held-out.js";
import { contentMeasures } from "../../model/taste/paper/measures.js";
import type { MeasureData } from "../../model/taste/paper/paper.js";
import { buildRatingTable } from "../../model/taste/rating-table.js";
import { openTaste, PREDICTORS } from "../../model/taste/taste.js";
import { describePages, type TasteInput, trainOnTable } from "../../model/taste/train-taste.js";
import { summarize } from "./accuracy.js";
import { ask, BASELINE, type Bench } from "./bench.js";
import { coldStarts } from "./cold-starts.js";
import { distanceAgainstRating } from "./distances.js";
import { chooseProtocol } from "./protocol.js";
import type { MeasureResult, RatingsReport } from "./report.js";

export interface RatingsEvaluation extends Omit<TasteInput, "readings"> {
  /** Counts trainings. */
  onProgress?(done: number, total: number): void;
}

const ON_EVERY_SITE = ["auto", "pearson", "combined", "extended"];
const COLD_TRAININGS = 2;

/** Nothing where no visitor has ratings enough to spare some. No setting is fitted on a rating that it is tested on. */
export function evaluateRatings(input: RatingsEvaluation): RatingsReport | undefined {
  const { catalogue, random, onProgress } = input;
  const all = [...input.ratings];
  const table = buildRatingTable(all);
  const ratings = table.rows;
  const chosen = chooseProtocol(ratings);
  if (!chosen) return undefined;
  const { protocol, notes } = chosen;
  const features = describePages(input);
  const measures = contentMeasures(features);
  const isBorne = (name: string) => ON_EVERY_SITE.includes(name) || measures.some((measure) => measure.name === name);
  let trainings = 0;
  const bench: Bench = {
    ratings,
    visitors: [...new Set(all.map(({ visitor }) => visitor))],
    names: [...PREDICTORS.filter(isBorne), BASELINE],
    train(rows) {
      const data = trainOnTable({ ...table, rows }, features, input);
      onProgress?.(++trainings, protocol.splits + COLD_TRAININGS);
      return { data, taste: openTaste(data, catalogue) };
    },
  };

  const rule = {
    hide: (count: number) => (count > protocol.moreThan ? protocol.hidden : 0),
    maxVisitors: protocol.visitors,
  };
  const splits = Array.from({ length: protocol.splits }, () => {
    const { rest, trials } = holdOut(ratings, rule, random);
    const { data, taste } = bench.train(rest);
    const questions = trials.map((trial) => ({ ...trial, visitor: bench.visitors[trial.row] }));
    return {
      outcomes: bench.names.map((name) => questions.map((question) => ask(taste, name, question, rest))),
      mu: data.paper.mu,
      fitted: data.paper.fitted,
      fits: data.paper.measures.map(({ mu, lambda, theta, sweep }) => ({ mu, lambda, theta, sweep })),
    };
  });
  if (!splits.every(({ fitted }) => fitted))
    notes.push("There are too few ratings to fit μ, so the paper's values stand.");
  const average = (read: (split: (typeof splits)[number]) => number) => meanOf(splits.map(read));

  return {
    counts: { ratings: ratings.columns.length, raters: table.visitors.size, ratedPages: new Set(ratings.columns).size },
    notes,
    protocol,
    predictors: bench.names.map((name, index) =>
      summarize(
        name,
        splits.flatMap(({ outcomes }) => outcomes[index]),
        protocol.corridorLength,
      ),
    ),
    measures: measures.map((measure, index) => ({
      name: measure.name,
      distances: distanceAgainstRating(measure, ratings, random),
      sweep: averageSweep(splits.map(({ fits }) => fits[index].sweep)),
      theta: average(({ fits }) => fits[index].theta),
      lambda: [0, 1, 2].map((group) => average(({ fits }) => fits[index].lambda[group])),
    })),
    mu: Object.fromEntries([
      ["pearson", average(({ mu }) => mu)],
      ...measures.map(({ name }, index) => [name, average(({ fits }) => fits[index].mu)]),
    ]),
    ...coldStarts(bench, protocol, random),
  };
}

/** Each split tries the same quantiles of its own distances. */
function averageSweep(all: MeasureData["sweep"][]): MeasureResult["sweep"] {
  const sweeps = all.filter((sweep) => sweep.length > 0);
  const points = (sweeps[0] ?? []).map((_, step) => ({
    theta: meanOf(sweeps.map((sweep) => sweep[step].theta)),
    mae: meanOf(sweeps.map((sweep) => sweep[step].error)),
  }));
  return points.filter(({ theta }, step) => theta !== points[step - 1]?.theta);
}

import { clamp, meanOf } from "../../../core/numbers.js";
import type { Random } from "../../../core/random.js";
import { rowLength, type WeightedRows } from "../../../core/sparse-rows.js";
import {
  errorOver,
  hiddenCount,
  holdOut,
  leastBy,
  MIN_HIDDEN,
  type Split,
  type Trial,
  VALIDATION,
} from "../held-out.js";
import type { PageFeatures } from "../page-features.js";
import { NEUTRAL_RATING } from "../rating-table.js";
import { groupMeans } from "./grouped.js";
import { contentMeasures, cutsOf, quantiles } from "./measures.js";
import { fitMixture, type MixtureCase, mix } from "./mixture.js";
import type { MeasureData, PaperData } from "./paper.js";
import { type Electorate, type Peers, pearson, peersOf } from "./pearson.js";
import { nearestPages, twinsOf } from "./twins.js";

interface Fold extends Split {
  peers: Peers;
}

/** Equation 2 of the paper. On a site without images, the first other measure takes their place. */
const PAPER_MU: Record<string, number> = { color: 0.41, texture: 0.06 };
const PAPER_PEARSON_MU = 0.53;
const USUAL_LAMBDA = [0.7, 0.2, 0.1];
/** Of the distances to the nearest pages. */
const THETA_QUANTILES = [0.03, 0.1, 0.25, 0.5, 1];
/** A small site repeats its splits, until they have gone through about this many ratings. */
const RATINGS_IN_ALL_FOLDS = 200_000;
const MAX_FOLDS = 5;
/** Ratings of peers that one fold's trials may visit. */
const MAX_FOLD_WORK = 800_000;
const MIN_TRIALS = 30;

export function trainPaper(
  ratings: WeightedRows,
  features: PageFeatures,
  defaultCorrelation: number,
  random: Random,
): PaperData {
  const peers = peersOf(ratings);
  const foldCount = clamp(Math.floor(RATINGS_IN_ALL_FOLDS / ratings.columns.length), 1, MAX_FOLDS);
  const folds = Array.from({ length: foldCount }, () => foldOf(ratings, random));
  const trials = folds.flatMap((fold) => fold.trials);
  const predict = (tables: Peers[], { row, known, hidden }: Trial) => {
    const electorates = tables.map((table, index): Electorate => ({ peers: table, barred: index === 0 ? [row] : [] }));
    return pearson(electorates, known, hidden.pages, defaultCorrelation);
  };
  const truth = trials.flatMap(({ hidden }) => [...hidden.ratings]);
  const guesses = [folds.flatMap((fold) => fold.trials.flatMap((trial) => [...predict([fold.peers], trial)]))];

  const measures = contentMeasures(features).map((measure): Omit<MeasureData, "mu"> => {
    const cuts = cutsOf(measure, features.pageCount, random);
    const means = trials.flatMap(({ known, hidden }) => groupMeans(measure, cuts, known, hidden.pages));
    const lambda = fitMixture(casesOf(means, truth), USUAL_LAMBDA) ?? USUAL_LAMBDA;
    guesses.push(means.map((groups) => mix(groups, lambda)));
    const neighbours = nearestPages(measure, peers, features.pageCount);
    const thetas = hiddenCount(trials) < MIN_HIDDEN ? [] : quantiles(neighbours.weights, THETA_QUANTILES);
    const errors = new Map([...new Set(thetas)].map((theta) => [theta, errorAt(theta)]));
    const sweep = thetas.map((theta) => ({ theta, error: errors.get(theta) ?? 0 }));
    const theta = sweep.length > 0 ? leastBy(sweep, ({ error }) => error).theta : cuts[0];

    function errorAt(tried: number): number {
      const predictions = folds.flatMap((fold) => {
        const twins = peersOf(twinsOf(fold.rest, neighbours, tried));
        return fold.trials.map((trial) => predict([fold.peers, twins], trial));
      });
      return errorOver(trials, (_, index) => predictions[index]);
    }
    const twins = peersOf(twinsOf(ratings, neighbours, theta));
    return { name: measure.name, cuts, lambda, theta, sweep, neighbours, twins };
  });

  const start = startingMu(measures.map(({ name }) => name));
  const byCase = truth.map((_, index) => guesses.map((predictor) => predictor[index]));
  const fitted = fitMixture(casesOf(byCase, truth), start);
  const [mu, ...mus] = fitted ?? start;
  return {
    peers,
    siteMean: ratings.weights.length > 0 ? meanOf(ratings.weights) : NEUTRAL_RATING,
    defaultCorrelation,
    mu,
    fitted: fitted !== undefined,
    measures: measures.map((measure, index) => ({ ...measure, mu: mus[index] })),
  };
}

function foldOf(ratings: WeightedRows, random: Random): Fold {
  const { rest, trials } = holdOut(ratings, VALIDATION, random);
  const peers = peersOf(rest);
  let count = 0;
  for (let work = 0; count < trials.length && (count < MIN_TRIALS || work < MAX_FOLD_WORK); count++) {
    work += peers.means.length;
    for (const page of trials[count].known.pages) work += rowLength(peers.byPage, page);
  }
  return { rest, peers, trials: trials.slice(0, count) };
}

function casesOf(guesses: readonly number[][], truth: readonly number[]): MixtureCase[] {
  return truth.map((rating, index) => ({ guesses: guesses[index], rating }));
}

function startingMu(names: readonly string[]): number[] {
  if (names.length === 0) return [1];
  const hasImages = names.some((name) => name in PAPER_MU);
  const rest = names.map((name, index) => (hasImages ? (PAPER_MU[name] ?? 0) : index === 0 ? 1 - PAPER_PEARSON_MU : 0));
  return [PAPER_PEARSON_MU, ...rest];
}

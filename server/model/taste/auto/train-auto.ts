import { type Random, randomBelow } from "../../../core/random.js";
import type { WeightedRows } from "../../../core/sparse-rows.js";
import { addScaled, dot, multiply } from "../algebra/vectors.js";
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
import { sampleOf } from "../rating-table.js";
import { type AutoData, type AutoSettings, spaceOf, UNTUNED, variancesOf } from "./auto.js";
import { type Crowd, learnCrowd } from "./crowd.js";
import type { Design, FeatureSpace } from "./feature-space.js";
import { createStepper, habitsOf, type StepSettings } from "./steps.js";
import { type Exercise, tuneVariances } from "./tune-variances.js";
import { addCrowd, fitVisitor, poseProblem } from "./visitor-fit.js";

/** Entries of all the exercises' designs together. */
const MAX_ENTRIES = 1_000_000;
const SITE_WEIGHTS = [6, 24];
const HANDFUL = 10;
const INDIVIDUALITIES = [0.5, 0];
/** Even the strongest pull leaves a tenth of every difference, for the eye and for whoever rounds. */
const PULLS = [0, 0.5, 0.9];

export function trainAuto(ratings: WeightedRows, features: PageFeatures, random: Random): AutoData {
  const split = holdOut(ratings, VALIDATION, random);
  const settings = hiddenCount(split.trials) < MIN_HIDDEN ? UNTUNED : tune(split, features, random);
  return { crowd: learnCrowd(ratings, features, random), settings };
}

function tune({ rest, trials: all }: Split, features: PageFeatures, random: Random): AutoSettings {
  const crowd = learnCrowd(rest, features, random);
  const space = spaceOf(crowd, features);
  // Light raters first: they cost least, and depend most on the settings.
  const trials = [...all, ...asNewcomers(all, random)].sort((a, b) => a.known.pages.length - b.known.pages.length);
  const exercises: Exercise[] = [];
  for (let entries = 0; exercises.length < trials.length && entries < MAX_ENTRIES; ) {
    const exercise = exerciseOf(trials[exercises.length], space, crowd);
    entries += exercise.problem.rows.columns.length;
    exercises.push(exercise);
  }
  trials.length = exercises.length;

  const variances = tuneVariances(exercises, variancesOf(space, UNTUNED), crowd.noise);
  const outcomes = INDIVIDUALITIES.map((individuality) => ({
    individuality,
    scores: exercises.map(({ problem, hidden }) =>
      multiply(hidden, fitVisitor(problem, variances, individuality, crowd.noise).weights),
    ),
  }));
  const { individuality, scores } = leastBy(outcomes, (outcome) => squaredError(outcome.scores, exercises));
  const expected = trials.map(({ hidden }, index) => addCrowd(crowd, hidden.pages, scores[index]));
  const named = Object.fromEntries(space.names.map((name, group) => [name, variances[group]]));
  return { variances: named, individuality, ...tuneSteps(trials, expected, crowd) };
}

function tuneSteps(trials: readonly Trial[], expected: readonly Float64Array[], crowd: Crowd): StepSettings {
  const options = SITE_WEIGHTS.flatMap((siteWeight) => {
    const habits = trials.map(({ known }) => habitsOf(known.ratings, crowd.habits, siteWeight));
    return PULLS.map((pull) => ({
      settings: { pull, siteWeight },
      error: errorOver(trials, (_, index) => expected[index].map(createStepper(habits[index], pull))),
    }));
  });
  return leastBy(options, ({ error }) => error).settings;
}

/** Every visitor starts with a handful of ratings, even on a site whose raters all have many by now. */
function asNewcomers(trials: readonly Trial[], random: Random): Trial[] {
  const seasoned = trials.filter(({ known }) => known.pages.length > 2 * HANDFUL);
  return seasoned
    .slice(0, seasoned.length / 2)
    .map((trial) => ({ ...trial, known: sampleOf(trial.known, 1 + randomBelow(HANDFUL, random), random) }));
}

function exerciseOf({ known, hidden }: Trial, space: FeatureSpace, crowd: Crowd): Exercise {
  const problem = poseProblem(space, crowd, known);
  const test = poseProblem(space, crowd, hidden);
  return { problem, hidden: inColumnsOf(problem, test), targets: test.targets };
}

/** A feature that no known page has gets no weight, so it is blanked. */
function inColumnsOf(target: Design, { rows, features }: Design): WeightedRows {
  const places = new Map(Array.from(features, (feature, column) => [feature, column]));
  const columnOf = new Int32Array(features.length).fill(-1);
  for (const [column, feature] of target.features.entries()) {
    const place = places.get(feature);
    if (place !== undefined) columnOf[place] = column;
  }
  return {
    offsets: rows.offsets,
    columns: rows.columns.map((column) => Math.max(0, columnOf[column])),
    weights: rows.weights.map((weight, at) => (columnOf[rows.columns[at]] < 0 ? 0 : weight)),
  };
}

function squaredError(scores: readonly Float64Array[], exercises: readonly Exercise[]): number {
  return exercises.reduce((sum, { targets }, index) => {
    const errors = scores[index].slice();
    addScaled(errors, -1, targets);
    return sum + dot(errors, errors);
  }, 0);
}

import type { PageId } from "../../../core/page.js";
import { contentGroups, type PageFeatures } from "../page-features.js";
import { type Rated, sliceOf } from "../rating-table.js";
import type { Crowd } from "./crowd.js";
import { createFeatureSpace, type FeatureSpace } from "./feature-space.js";
import type { Hints } from "./reading.js";
import { createStepper, habitsOf, type StepSettings } from "./steps.js";
import { addCrowd, fitVisitor, poseProblem } from "./visitor-fit.js";

/** What validation on the site's ratings chooses. */
export interface AutoSettings extends StepSettings {
  /** By feature group: the prior variance of a visitor's weights, where that of a rating's noise is 1. */
  variances: Record<string, number>;
  individuality: number;
}

export interface AutoData {
  crowd: Crowd;
  settings: AutoSettings;
}

export const UNTUNED: AutoSettings = { variances: {}, individuality: 0.5, pull: 0, siteWeight: 0 };

/** Where tuning starts, and what serves until there are ratings to tune on. */
const USUAL_VARIANCES: Record<string, number> = {
  level: 0.7,
  popularity: 0.03,
  audience: 0.1,
  agreement: 0.05,
  factors: 0.5,
  color: 0.5,
  texture: 0.2,
  text: 0.5,
};
const LABEL_VARIANCE = 0.25;
/** Where few have rated, the site's mean says little about a visitor's level. */
const DOUBT_OF_MEAN = 4;
/** Only a visitor's latest ratings are fitted, which bounds the wait after each new one. */
const MAX_FITTED_RATINGS = 1200;

/** One visitor's predictions, until they rate or read something more. */
export interface Profile {
  /** In bytes, roughly. */
  size: number;
  predict(pages: ArrayLike<PageId>): Float64Array;
}

export function spaceOf(crowd: Crowd, features: PageFeatures): FeatureSpace {
  return createFeatureSpace([...crowd.groups, ...contentGroups(features)]);
}

export function variancesOf({ names }: FeatureSpace, { variances }: AutoSettings): Float64Array {
  return Float64Array.from(names, (name) => variances[name] ?? USUAL_VARIANCES[name] ?? LABEL_VARIANCE);
}

export function openAuto({ crowd, settings }: AutoData, features: PageFeatures) {
  const space = spaceOf(crowd, features);
  const variances = variancesOf(space, settings);
  variances[0] += DOUBT_OF_MEAN / (crowd.raters + 1);
  return (rated: Rated, hints?: Hints): Profile => {
    const toRating = createStepper(habitsOf(rated.ratings, crowd.habits, settings.siteWeight), settings.pull);
    const finish = (pages: ArrayLike<PageId>, scores: Float64Array) => addCrowd(crowd, pages, scores).map(toRating);
    if (rated.pages.length === 0 && !hints?.pages.length) {
      return { size: 1, predict: (pages) => finish(pages, new Float64Array(pages.length)) };
    }
    const problem = poseProblem(space, crowd, sliceOf(rated, -MAX_FITTED_RATINGS), hints);
    const { weights } = fitVisitor(problem, variances, settings.individuality, crowd.noise);
    return profileOf(space, problem.features, weights, finish);
  };
}

/** A function of its own, so that a cached profile holds on to the weights and not to the whole problem. */
function profileOf(
  space: FeatureSpace,
  features: Int32Array,
  weights: Float64Array,
  finish: (pages: ArrayLike<PageId>, scores: Float64Array) => Float64Array,
): Profile {
  return {
    size: features.byteLength + weights.byteLength,
    predict: (pages) => finish(pages, space.score(features, weights, pages)),
  };
}

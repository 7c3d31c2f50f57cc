import { topIndices } from "../../../core/arrays.js";
import { softmax } from "../formula.js";
import { LEVEL } from "../sheet.js";
import type { Survey } from "../survey.js";

const RATE = 0.12;
/** Keeps the first few lessons from throwing the weights about. */
const FIRST_ENERGY = 10;
/** After this many lessons, only the features that matter most on this site stay in the screen, which halves its cost. */
const TRIAL_LESSONS = 3000;
const KEPT_FEATURES = 22;
/** The screen skips a feature whose weight is 0. */
const FIRST_WEIGHT = 1e-9;

/**
 * The weights that pick the shortlist, learned by AdaGrad on a softmax over all candidates as the lessons go by. That
 * way only shortlists have to be kept, which are a tenth of the size.
 */
export function createScreenLearner(priors: Float64Array) {
  const weights = priors.map((prior) => prior || FIRST_WEIGHT);
  const energies = new Float64Array(priors.length).fill(FIRST_ENERGY);
  const uses = new Float64Array(priors.length);
  let lessons = 0;

  function dropWeakest(): void {
    const effects = weights.map(
      (weight, feature) => (weight ** 2 * (energies[feature] - FIRST_ENERGY)) / uses[feature],
    );
    const kept = topIndices(effects, KEPT_FEATURES);
    for (let feature = 0; feature < weights.length; feature++) {
      if (uses[feature] > 0 && !kept.includes(feature)) weights[feature] = 0;
    }
  }

  return {
    weights,
    /** Uses up the survey's screen scores. */
    learn({ sheet, screened, screenScores }: Survey, targetSlot: number): void {
      const { levels, size } = sheet;
      softmax(screenScores, 1, size + 1);
      for (const feature of screened) {
        const column = feature * (size + 1);
        let expected = 0;
        for (let slot = 1; slot <= size; slot++) expected += screenScores[slot] * levels[column + slot];
        const gradient = (levels[column + targetSlot] - expected) * LEVEL;
        uses[feature]++;
        energies[feature] += gradient * gradient;
        weights[feature] += (RATE * gradient) / Math.sqrt(energies[feature]);
      }
      if (++lessons === TRIAL_LESSONS) dropWeakest();
    },
  };
}

import { softmax } from "../formula.js";
import { LEVEL } from "../sheet.js";
import type { Survey } from "../survey.js";

const RATE = 0.12;
/** Keeps the first few lessons from throwing the weights about. */
const FIRST_ENERGY = 10;

/**
 * The weights that pick the shortlist, learned by AdaGrad on a softmax over all candidates as the lessons go by. That
 * way only shortlists have to be kept, which are a tenth of the size.
 */
export function createScreenLearner(priors: Float64Array) {
  const weights = priors.slice();
  const energies = new Float64Array(priors.length).fill(FIRST_ENERGY);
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
        energies[feature] += gradient * gradient;
        weights[feature] += (RATE * gradient) / Math.sqrt(energies[feature]);
      }
    },
  };
}

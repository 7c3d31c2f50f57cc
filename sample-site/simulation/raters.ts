import type { Picture } from "../collection.js";
import { DAY } from "../magazine.js";
import { diceFor } from "./dice.js";

const RATERS = 60;
const SHARE_RATED = 0.35;
const DAYS = 28;
const RATING_STEP = 2.5;

/** Each rater likes or dislikes each value of each facet, such as a palette or a series, and is a little erratic. */
export function* simulateRatings(pictures: Picture[], origin: string, firstRun: number) {
  for (let number = 1; number <= RATERS; number++) {
    const visitor = `simulated-rater-${number}`;
    const dice = diceFor(visitor);
    const usualRating = dice.between(4.5, 6.5);
    for (const { path, facets } of pictures.filter(() => dice.chance(SHARE_RATED))) {
      const likings = Object.entries(facets).map((facet) => diceFor(`${visitor} ${facet}`).between(-3.5, 3.5));
      const liking = likings.reduce((sum, part) => sum + part, usualRating + dice.between(-1, 1));
      const rating = Math.min(10, Math.max(0, Math.round(liking / RATING_STEP) * RATING_STEP));
      yield { visitor, url: origin + path, rating, time: Math.round(firstRun - dice.between(1, DAYS) * DAY) };
    }
  }
}

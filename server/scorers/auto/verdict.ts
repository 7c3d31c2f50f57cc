import { withRoom } from "../../core/arrays.js";
import { meanOf } from "../../core/numbers.js";
import type { PageId } from "../../core/page.js";
import { traceForest } from "../../model/ranker/forest.js";
import type { Formula } from "../../model/ranker/ranker.js";
import { F } from "./features.js";
import { scoreBlock } from "./formula.js";
import { LEVEL } from "./sheet.js";
import { SHORTLIST, type Survey } from "./survey.js";

/**
 * For each point by which a page's predicted rating lies above the shortlist's mean. It is fixed, because predictions
 * come from all ratings and cannot be replayed: a learner would see each reader's later ratings in them.
 */
const RATING_WEIGHT = { own: 0.6, others: 0.2 };
const SURGE = { straySteps: 2, unseenSteps: 8, trust: 0.6 };
const LOWEST_LOG_CHANCE = -200;

const scores = new Float64Array(SHORTLIST);
const NO_LEAVES = new Uint8Array(0);
let chances = new Float64Array(0);

/** The scores of a measured survey, and where they came from. */
export class Verdict {
  /** By place on the shortlist; empty on a site without ratings. */
  private ratings: ArrayLike<number> = [];
  private meanRating = 0;
  private readonly surges: { slot: number; credit: number }[] = [];
  private leaves: Uint8Array = NO_LEAVES;
  /** The predicted ratings rest on the reader's own. */
  readonly hasRated: boolean;

  constructor(
    private readonly survey: Survey,
    private readonly screen: Float64Array,
    private readonly formula: Formula,
  ) {
    const { model, situation } = survey.scene;
    const { visitor } = situation;
    this.hasRated = visitor !== undefined && model.taste.hasRated(visitor);
    if (!this.hasRated && !model.taste.hasRatings) return;
    const pages = survey.shortlist.map((slot): PageId => survey.sheet.pages[slot]);
    const ratings = model.taste.predict(this.hasRated ? visitor : undefined, pages);
    this.ratings = ratings;
    this.meanRating = meanOf(ratings);
  }

  /** Each candidate's chance of being the next page. Those off the shortlist follow it, in the screen's order. */
  chances(): Float64Array {
    const { shortlist, screenScores, sheet } = this.survey;
    this.leaves = scoreBlock(this.formula, this.survey.block, 0, scores);
    let [lowest, highest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (let place = 0; place < shortlist.length; place++) {
      if (place < this.ratings.length) scores[place] += this.ratingCredit(place);
      lowest = Math.min(lowest, scores[place]);
      highest = Math.max(highest, scores[place]);
    }
    chances = withRoom(chances, sheet.size);
    const shift = lowest - screenScores[shortlist[shortlist.length - 1]] - LEVEL;
    for (let slot = 1; slot <= sheet.size; slot++) chances[slot - 1] = screenScores[slot] + shift;
    for (let place = 0; place < shortlist.length; place++) chances[shortlist[place] - 1] = scores[place];
    let total = 0;
    for (let place = 0; place < sheet.size; place++) {
      chances[place] = Math.exp(Math.max(chances[place] - highest, LOWEST_LOG_CHANCE));
      total += chances[place];
    }
    for (let place = 0; place < sheet.size; place++) chances[place] /= total;
    this.heedSurges();
    return chances.subarray(0, sheet.size);
  }

  /** A step that many have just taken keeps a least chance, even where the log has never shown the learner a surge. */
  private heedSurges(): void {
    const { sheet } = this.survey;
    let steps = SURGE.unseenSteps;
    for (let slot = 1; slot <= sheet.size; slot++) steps += sheet.value(F.stepsHour, slot);
    for (let slot = 1; slot <= sheet.size; slot++) {
      const least = (SURGE.trust * (sheet.value(F.stepsHour, slot) - SURGE.straySteps)) / steps;
      if (least <= chances[slot - 1] || sheet.value(F.readBefore, slot) > 0) continue;
      this.surges.push({ slot, credit: Math.log(least / chances[slot - 1]) });
      chances[slot - 1] = least;
    }
  }

  /** For each feature, how far it moved a candidate's score from that of the average candidate, in log-odds. */
  credits(slot: number, into: Float64Array): Float64Array {
    const { sheet, shortlist, screened, block } = this.survey;
    const place = shortlist.indexOf(slot);
    into.fill(0);
    into[F.stepsHour] = this.surges.find((surge) => surge.slot === slot)?.credit ?? 0;
    if (place < 0) {
      for (const feature of screened) {
        const level = sheet.levels[feature * (sheet.size + 1) + slot];
        into[feature] += this.screen[feature] * LEVEL * (level - sheet.means[feature]);
      }
      return into;
    }
    for (const feature of sheet.measured) {
      into[feature] +=
        this.formula.weights[feature] * LEVEL * (block.levels[feature * SHORTLIST + place] - sheet.means[feature]);
    }
    traceForest(this.formula.forest, this.leaves, place, into);
    return into;
  }

  rating(slot: number): { value: number; contribution: number } | undefined {
    const place = this.survey.shortlist.indexOf(slot);
    if (place < 0 || place >= this.ratings.length) return undefined;
    return { value: this.ratings[place], contribution: this.ratingCredit(place) };
  }

  private ratingCredit(place: number): number {
    return (this.hasRated ? RATING_WEIGHT.own : RATING_WEIGHT.others) * (this.ratings[place] - this.meanRating);
  }
}

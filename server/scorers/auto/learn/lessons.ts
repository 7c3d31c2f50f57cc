import { type Random, randomBelow } from "../../../core/random.js";
import type { Catalogue } from "../../../model/catalogue/catalogue.js";
import type { Log } from "../../../model/traffic/log.js";
import { isStep, type Step, stepAt } from "../steps.js";

/** A step to learn from. */
export interface Lesson {
  /** Of the view that the step ended in. */
  index: number;
  /** Its features are counted from this many views, all of them earlier than the step. */
  known: number;
  /** It is asked as without consent: no visitor, and one page of trail. */
  shortened: boolean;
}

/** Lessons come from this last share of the steps, where the counts are much like those that will serve. */
const LATE_SHARE = 0.5;
/** A small log gives a larger share, since it is short of lessons. */
const SMALL_LOG = { share: 0.85, lessons: 12_000 };
const MAX_LESSONS = 40_000;
/** However long the log, they come from this many of its latest views at most. */
export const LESSON_VIEWS = 500_000;
const SHORTENED_SHARE = 0.2;
/** A model also serves when views reach it late, or only by import. So some lessons do without the latest views. */
const STALE = { share: 0.5, mostOfLog: 0.05, mostViews: 50_000 };

/** Oldest first. Only steps that a box could have offered are chosen. */
export function chooseLessons(log: Log, catalogue: Catalogue, random: Random): Lesson[] {
  const steps = stepsFrom(log, 0);
  const share = Math.max(LATE_SHARE * steps, Math.min(SMALL_LOG.share * steps, SMALL_LOG.lessons));
  let left = Math.min(share, stepsFrom(log, Math.max(0, log.size - LESSON_VIEWS)));
  const chance = MAX_LESSONS / left;
  const mostLag = Math.min(STALE.mostOfLog * log.size, STALE.mostViews);
  const lessons: Lesson[] = [];
  for (let index = log.size - 1; index >= 0 && left > 0; index--) {
    if (!isStep(log, index)) continue;
    left--;
    const step = random() < chance && stepAt(log, index);
    if (!step || !catalogue.isEligible(step.next) || step.situation.trail.includes(step.next)) continue;
    const lag = random() < STALE.share ? randomBelow(mostLag, random) : 0;
    lessons.push({ index, known: Math.max(0, step.known - lag), shortened: random() < SHORTENED_SHARE });
  }
  return lessons.reverse();
}

function stepsFrom(log: Log, first: number): number {
  let steps = 0;
  for (let index = first; index < log.size; index++) if (isStep(log, index)) steps++;
  return steps;
}

export function stepOf(log: Log, { index, shortened }: Lesson): Step {
  const step = stepAt(log, index) as Step;
  const { page, trail } = step.situation;
  return shortened ? { ...step, situation: { page, trail: trail.slice(-1) } } : step;
}

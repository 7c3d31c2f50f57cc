import { ABSENT } from "../../core/key-table.js";
import type { PageId } from "../../core/page.js";
import { type Log, pagesBefore, visitorAt } from "../../model/traffic/log.js";
import type { Situation } from "../scorer.js";

/** A reader's move to the view at some index of the log, as the question that a box would have had to answer. */
export interface Step {
  situation: Situation & { page: PageId };
  next: PageId;
  /** The count of views that were in when the reader stood there. */
  known: number;
}

const MAX_TRAIL = 50;

export function isStep(log: Log, index: number): boolean {
  return log.from[index] !== ABSENT && log.from[index] !== log.page[index];
}

/** Nothing where the view has no page before it. `next` may be in the trail, where no box can show it. */
export function stepAt(log: Log, index: number): Step | undefined {
  if (!isStep(log, index)) return undefined;
  const page = log.from[index];
  const previous = log.previous[index];
  const follows = previous !== ABSENT && log.page[previous] === page;
  const trail = pagesBefore(log, follows ? previous : index, MAX_TRAIL);
  if (follows && trail.length === 0 && isStep(log, previous)) trail.push(log.from[previous]);
  return {
    situation: { page, trail, visitor: visitorAt(log, index) },
    next: log.page[index],
    known: follows ? previous + 1 : index,
  };
}

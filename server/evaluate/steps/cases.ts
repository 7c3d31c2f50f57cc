import { bisect } from "../../core/arrays.js";
import { ABSENT } from "../../core/key-table.js";
import { type Random, shuffle } from "../../core/random.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";
import { type Log, visitorNumberAt } from "../../model/traffic/log.js";
import { isStep, type Step, stepAt } from "../../scorers/auto/steps.js";
import type { StepsReport } from "./report.js";

export interface Case extends Step {
  /** Of the view that the step ended in. */
  index: number;
  /** The index of its visit's first view. */
  visit: number;
  reader: "new" | "returning" | "anonymous";
}

export interface CaseOptions {
  cases: number;
  /** When the test period begins. */
  from?: number;
  /** Gives a reader without an id the whole trail of their session, of which the tag would send only the last page. */
  fullTrail?: boolean;
}

export interface Test extends Pick<StepsReport, "steps" | "leftOut"> {
  /** The index of the test period's first view. */
  start: number;
  /** In the order in which their boxes were asked for. */
  cases: Case[];
}

const TEST_SHARE = 0.2;
/** The engine retrains as it serves, so a longer period would be a test of a staler ranker than readers meet. */
const MOST_TEST_STEPS = 50_000;

export function chooseCases(log: Log, catalogue: Catalogue, options: CaseOptions, random: Random): Test {
  const { from, cases, fullTrail } = options;
  const start =
    from === undefined ? startOfLastSteps(log, cases) : bisect(log.size, (index) => log.time[index] >= from);
  function askedAt(index: number): Step | undefined {
    const step = stepAt(log, index);
    if (step && step.situation.visitor === undefined && !fullTrail)
      step.situation.trail = step.situation.trail.slice(-1);
    return step;
  }

  const leftOut = { back: 0, ineligible: 0 };
  const offered: number[] = [];
  for (let index = start; index < log.size; index++) {
    const step = askedAt(index);
    // A step that began before the test period was asked of an earlier model.
    if (!step || step.known <= start) continue;
    if (step.situation.trail.includes(step.next)) leftOut.back++;
    else if (!catalogue.isEligible(step.next)) leftOut.ineligible++;
    else offered.push(index);
  }

  const visitOf = visitsIn(log);
  const firstViews = new Int32Array(log.visitors.key.length);
  for (let index = log.size - 1; index >= 0; index--) {
    if (visitorNumberAt(log, index) !== ABSENT) firstViews[visitorNumberAt(log, index)] = index;
  }
  const chosen = shuffle(offered, random)
    .slice(0, cases)
    .map((index): Case => {
      const visitor = visitorNumberAt(log, index);
      const visit = visitOf[index];
      const reader = visitor === ABSENT ? "anonymous" : firstViews[visitor] < visit ? "returning" : "new";
      return { ...(askedAt(index) as Step), index, visit, reader };
    });
  return {
    start,
    steps: offered.length,
    leftOut,
    cases: chosen.sort((a, b) => a.known - b.known || a.index - b.index),
  };
}

function startOfLastSteps(log: Log, cases: number): number {
  let steps = 0;
  for (let index = 0; index < log.size; index++) if (isStep(log, index)) steps++;
  let left = Math.min(Math.ceil(TEST_SHARE * steps), Math.max(MOST_TEST_STEPS, cases));
  let start = log.size;
  while (left > 0) if (isStep(log, --start)) left--;
  // The page that the first step leaves belongs to the period too, and so do all views of the same moment.
  const time = log.time[Math.max(0, start - 1)];
  return bisect(log.size, (index) => log.time[index] >= time);
}

function visitsIn(log: Log): Int32Array {
  const visits = new Int32Array(log.size);
  for (let index = 0; index < log.size; index++) {
    visits[index] = log.previous[index] === ABSENT ? index : visits[log.previous[index]];
  }
  return visits;
}

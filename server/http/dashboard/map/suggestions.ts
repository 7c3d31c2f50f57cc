import type { PageId } from "../../../core/page.js";
import { rowOf } from "../../../core/sparse-rows.js";
import type { Model } from "../../../model/model.js";
import type { Network } from "../../../network/network.js";
import { perModel } from "../per-model.js";
import { inSlices } from "../slices.js";
import { eachStep } from "./steps.js";

const LEAST_STEPS = 5;
const LEAST_LIFT = 2;
/** A log-likelihood ratio that chance reaches for about one pair in 4,000. */
const LEAST_SURPRISE = 6;
/** A page with dozens of tags says little about any of them. */
const CATEGORIES_PER_PAGE = 3;

interface Flow {
  ends: [number, number];
  steps: number;
  /** The busiest pair of pages. */
  example: [PageId, PageId];
  exampleSteps: number;
}

/** Pairs of distant categories between which readers move far more than their traffic explains, the surest first. */
export const desiredJumps = perModel(async (model: Model) => {
  const { network } = model;
  const count = network.categoryCount;
  const [leaving, arriving] = [new Float64Array(count), new Float64Array(count)];
  const flows = new Map<number, Flow>();
  let total = 0;

  function addStep(from: PageId, to: PageId, steps: number): void {
    const [starts, ends] = [network.categoriesOf(from), network.categoriesOf(to)];
    // Steps within a category are left out of the chance too, or a site whose readers mostly stay would show no lift.
    if (ends.length === 0 || starts.some((category) => ends.includes(category))) return;
    const [startCount, endCount] = [starts, ends].map(({ length }) => Math.min(length, CATEGORIES_PER_PAGE));
    total += steps;
    for (let end = 0; end < endCount; end++) arriving[ends[end]] += steps;
    for (let start = 0; start < startCount; start++) {
      leaving[starts[start]] += steps;
      for (let end = 0; end < endCount; end++) {
        const [a, b] = [starts[start], ends[end]];
        const key = Math.min(a, b) * count + Math.max(a, b);
        const flow = flows.get(key);
        if (!flow) flows.set(key, { ends: [a, b], steps, example: [from, to], exampleSteps: steps });
        else if (steps <= flow.exampleSteps) flow.steps += steps;
        else Object.assign(flow, { ends: [a, b], steps: flow.steps + steps, example: [from, to], exampleSteps: steps });
      }
    }
  }
  await eachStep(model, (page) => network.categoriesOf(page).length > 0, addStep);

  const all = [...flows.values()];
  const desired: (Flow & { lift: number; surprise: number })[] = [];
  await inSlices(all.length, (place) => {
    const {
      ends: [a, b],
      steps,
      exampleSteps,
    } = all[place];
    // One pair of pages alone speaks for a link, not for a jump.
    if (steps < LEAST_STEPS || steps === exampleSteps) return;
    const expected = (leaving[a] * arriving[b] + leaving[b] * arriving[a]) / total;
    const lift = steps / expected;
    const surprise = steps * Math.log(lift) - (steps - expected);
    if (lift >= LEAST_LIFT && surprise >= LEAST_SURPRISE && !areKin(network, a, b)) {
      desired.push({ ...all[place], lift, surprise });
    }
  });
  return desired.sort((a, b) => b.surprise - a.surprise);
});

/** Parent and child, or children of one parent. */
function areKin({ parents }: Network, a: number, b: number): boolean {
  const [aboveA, aboveB] = [rowOf(parents, a), rowOf(parents, b)];
  return aboveA.includes(b) || aboveB.includes(a) || aboveA.some((parent) => aboveB.includes(parent));
}

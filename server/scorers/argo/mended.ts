// The same factors and calculi, with evidence that can speak for or against a page. See docs/algorithms.md.
import type { CalculusFactory } from "./calculus.js";
import type { ArgoOptions, Evidence } from "./options.js";

/** For the visit and each factor, the log of how much likelier it is with interest than at a glance; 0 if unobserved. */
function logRatios(evidence: Evidence, opened: boolean, options: ArgoOptions): number[] {
  const { neutral, weights, floor, visitOdds } = options;
  const { time, chain, source, order } = evidence;
  return [
    opened ? logRatio(visitOdds, 1) : 0,
    time === undefined ? 0 : logRatio(Math.max(time, floor) / neutral.time, weights.time),
    chain === undefined ? 0 : logRatio(chain / neutral.chain, weights.chain),
    source === undefined ? 0 : logRatio(source / neutral.source, weights.source),
    order === undefined ? 0 : logRatio(order / neutral.order, weights.order),
  ];
}

/** Keeps a factor that an option sets to 0 from making a profile infinite. */
const LEAST_LOG_RATIO = -10;
const logRatio = (ratio: number, weight: number) => Math.max(weight * Math.log(ratio), LEAST_LOG_RATIO);

const sum = (a: number, b: number) => a + b;
const fromSigned = (state: number) => (1 + state) / 2;
/** A log ratio as a number between -1 and 1. */
const toSigned = (log: number) => Math.tanh(log / 2);
const lifted = (factor: number, { floor }: ArgoOptions) => floor + (1 - floor) * factor;

/** Bayes' rule in log-odds. One reader's views are not independent, so the odds grow with their sum, not its power. */
export const mendedBayes: CalculusFactory = (options) => {
  const oddsOf = (state: number) => (state >= 0 ? 1 + state : 1 / (1 - state));
  const chance = (odds: number) => odds / (1 + odds);
  return {
    initial: 0,
    signed: true,
    weigh: (evidence, opened) => logRatios(evidence, opened, options).reduce(sum),
    update: sum,
    value: (state) => chance(oddsOf(state)),
    score: (relation, distance, state = 0) =>
      chance(lifted(relation, options) * lifted(distance, options) * oddsOf(state)),
  };
};

/** MYCIN's rule, of which equation 7 is the half for two beliefs. */
function joinCertainties(a: number, b: number): number {
  if (a * b >= 0) return a + b * (1 - Math.abs(a));
  return (a + b) / (1 - Math.min(Math.abs(a), Math.abs(b))) || 0;
}

/** Certainty factors with disbelief. Ageing keeps them off 1. */
export const mendedCertainty: CalculusFactory = (options) => ({
  initial: 0,
  signed: true,
  weigh: (evidence, opened) =>
    options.trust * logRatios(evidence, opened, options).map(toSigned).reduce(joinCertainties),
  update: joinCertainties,
  value: fromSigned,
  score: (relation, distance, state = 0) =>
    fromSigned(joinCertainties(joinCertainties(lifted(relation, options), lifted(distance, options)), state)),
});

/** Werners' fuzzy AND, a blend of minimum and mean, which rises with every input where the minimum heeds only one. */
export const mendedFuzzy: CalculusFactory = (options) => {
  const and = (grades: number[]) =>
    options.strictness * Math.min(...grades) + ((1 - options.strictness) * grades.reduce(sum)) / grades.length;
  return {
    initial: 0,
    signed: true,
    weigh: (evidence, opened) => and(logRatios(evidence, opened, options).map(toSigned)),
    // Good evidence closes its share of the gap to full membership, and bad evidence that to none.
    update: (state, weight) => state + weight * (1 - Math.sign(weight) * state),
    value: fromSigned,
    score: (relation, distance, state = 0) =>
      and([lifted(relation, options), lifted(distance, options), fromSigned(state)]),
  };
};

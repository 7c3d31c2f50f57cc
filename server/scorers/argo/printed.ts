// The three calculi of the paper's section 5, faults included, for evaluators.
import type { CalculusFactory } from "./calculus.js";

type Operator = (a: number, b: number) => number;

/** @param update Joins P with the other factors, where that differs from joining two factors. */
function asPrinted(combine: Operator, update = combine): CalculusFactory {
  return ({ initial }) => ({
    initial,
    signed: false,
    weigh: ({ time, chain, source, order }) =>
      [time, chain, source, order].filter((factor) => factor !== undefined).reduce((a, b) => combine(a, b)),
    update,
    value: (state) => state,
    score(relation, distance, state) {
      const nearness = combine(relation, distance);
      return state === undefined ? nearness : update(state, nearness);
    },
  });
}

export const printedBayes = asPrinted((a, b) => a * b);

/** Equation 7. */
export const printedCertainty = asPrinted((a, b) => a + b * (1 - a));

/** Equation 8. */
export const printedFuzzy = asPrinted(Math.min, (p, n) => (p === 0 ? 1 - n : n * p + 1 - p));

import { meanOf } from "../../core/numbers.js";

/** How far apart an algorithm's scores lie, as in Tables 1 and 2 of Alves and Filgueiras. */
export interface Spread {
  maximum: number;
  minimum: number;
  absoluteDifference: number;
  /** 1 − minimum / maximum. */
  relativeDifference: number;
  mean: number;
  /** Of the sample, dividing by n − 1. */
  deviation: number;
  variance: number;
}

/** Nothing with fewer than two scores. */
export function spreadOf(all: readonly number[]): Spread | undefined {
  const scores = all.filter((score) => !Number.isNaN(score)).sort((a, b) => a - b);
  if (scores.length < 2) return undefined;
  const [minimum, maximum] = [scores[0], scores[scores.length - 1]];
  const mean = meanOf(scores);
  const variance = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / (scores.length - 1);
  return {
    maximum,
    minimum,
    absoluteDifference: maximum - minimum,
    relativeDifference: maximum === 0 ? 0 : 1 - minimum / maximum,
    mean,
    deviation: Math.sqrt(variance),
    variance,
  };
}

import type { CalculusFactory } from "./calculus.js";
import { mendedBayes, mendedCertainty, mendedFuzzy } from "./mended.js";
import { printedBayes, printedCertainty, printedFuzzy } from "./printed.js";

export const CALCULI = {
  by: mendedBayes,
  cf: mendedCertainty,
  fz: mendedFuzzy,
  "by-printed": printedBayes,
  "cf-printed": printedCertainty,
  "fz-printed": printedFuzzy,
} satisfies Record<string, CalculusFactory>;

export type Variant = keyof typeof CALCULI;

import { oncePer } from "../core/once.js";
import type { Ranker } from "../model/ranker/ranker.js";
import { alignRanker } from "./auto/formula.js";
import { singleMethods } from "./auto/methods.js";
import { reasonFor } from "./auto/reasons.js";
import { Survey } from "./auto/survey.js";
import { Verdict } from "./auto/verdict.js";
import type { Factor, Scorer } from "./scorer.js";

/**
 * The default: every signal, weighed as the site's own log has taught. See docs/ranker.md.
 *
 * @param extra The site's own scorers, each of which becomes a feature.
 */
export function createAuto(extra: Record<string, Scorer>): Scorer {
  const survey = new Survey(extra);
  const methods = singleMethods(extra);
  const credits = new Float64Array(survey.width);
  const { sheet, features } = survey;
  const aligned = oncePer((ranker: Ranker) => alignRanker(ranker, features));

  return (model, situation, allows) => {
    const { ranker } = model;
    const method = methods.get(ranker.learned?.method ?? "");
    if (method) return method(model, situation, allows);
    const weights = aligned(ranker);
    survey.begin(model, situation, allows);
    let verdict: Verdict;
    return {
      candidates: () => survey.nominate(allows),
      score(pages) {
        survey.measure(pages, weights.screen);
        verdict = new Verdict(survey, weights.screen, weights.formula);
        return verdict.chances();
      },
      reason(page) {
        const slot = sheet.slots[page];
        const rated = verdict.hasRated ? verdict.rating(slot)?.contribution : 0;
        return reasonFor(survey, slot, verdict.credits(slot, credits), rated ?? 0);
      },
      factors(page) {
        const slot = sheet.slots[page];
        verdict.credits(slot, credits);
        const factors: Required<Factor>[] = features
          .map(({ name }, feature) => ({ name, value: sheet.value(feature, slot), contribution: credits[feature] }))
          .filter(({ contribution }) => Math.abs(contribution) > 1e-9);
        const rating = verdict.rating(slot);
        if (rating) factors.push({ name: "predicted rating", ...rating });
        return factors.sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
      },
    };
  };
}

import { DesirepathError, messageOf } from "../core/errors.js";
import { adaptScorer, type CustomScorer, type OnScorerFault } from "../scorers/custom.js";
import type { Scorer } from "../scorers/scorer.js";

/** Scorers are named by module, since a function cannot be handed to the thread that trains. */
export async function loadCustomScorers(
  modules: readonly string[],
  onFault?: OnScorerFault,
): Promise<Record<string, Scorer>> {
  const scorers: Record<string, Scorer> = {};
  for (const module of modules) {
    const scorer = await importScorer(module);
    if (Object.hasOwn(scorers, scorer.name)) {
      throw new DesirepathError(
        "scorer-name-taken",
        `Two scorers are named "${scorer.name}". Rename that in ${module}.`,
      );
    }
    scorers[scorer.name] = adaptScorer(scorer, onFault);
  }
  return scorers;
}

async function importScorer(module: string): Promise<CustomScorer> {
  const { default: scorer } = await import(module).catch((error) => {
    throw new DesirepathError("bad-scorer", `Cannot load the scorer ${module}: ${messageOf(error)}. Check its path.`);
  });
  if (typeof scorer?.name === "string" && typeof scorer.score === "function") return scorer;
  throw new DesirepathError(
    "bad-scorer",
    `${module} is no scorer. Its default export must have a name and a score function.`,
  );
}

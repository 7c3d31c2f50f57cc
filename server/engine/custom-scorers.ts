import { DesirepathError, messageOf } from "../core/errors.js";
import { adaptScorer, type CustomScorer } from "../scorers/custom.js";
import type { Scorer } from "../scorers/scorer.js";

/** Scorers are named by module, since a function cannot be handed to the thread that trains. */
export async function loadCustomScorers(modules: readonly string[]): Promise<Record<string, Scorer>> {
  const scorers: Record<string, Scorer> = {};
  for (const module of modules) {
    const loaded = await import(module).catch((error) => {
      throw new DesirepathError("bad-scorer", `Cannot load the scorer ${module}: ${messageOf(error)}. Check its path.`);
    });
    const scorer: Partial<CustomScorer> | undefined = loaded.default;
    if (typeof scorer?.name !== "string" || typeof scorer.score !== "function") {
      throw new DesirepathError(
        "bad-scorer",
        `${module} is no scorer. Its default export must have a name and a score function.`,
      );
    }
    scorers[scorer.name] = adaptScorer(scorer as CustomScorer);
  }
  return scorers;
}

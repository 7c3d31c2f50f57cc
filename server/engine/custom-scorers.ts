import { DesirepathError, messageOf } from "../core/errors.js";
import { MINUTE } from "../core/time.js";
import { adaptScorer, type CustomScorer, type OnScorerFault } from "../scorers/custom.js";
import type { Scorer } from "../scorers/scorer.js";
import type { Background } from "./background.js";
import type { JobContext } from "./jobs/jobs.js";
import type { Logger } from "./logger.js";

/** A scorer can fail on every link of every box, so one failure speaks for all in this time. */
const FAULT_MEMORY = 10 * MINUTE;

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

/** Tells the owner through the log, `/health` and the dashboard, while readers still get their boxes. */
export function reportScorerFaults({ failing }: Pick<Background, "failing">, log: Logger): OnScorerFault {
  return (scorer, error) => {
    const chore = `The scorer "${scorer}"`;
    if (failing.has(chore)) return;
    failing.set(chore, messageOf(error));
    setTimeout(() => failing.delete(chore), FAULT_MEMORY).unref();
    log.error({ scorer, err: error }, `${chore} failed, which counts as no opinion: ${messageOf(error)}`);
  };
}

/** Training goes on too, and so learns the scorer as readers get it. */
export function warnOfScorerFaults({ report }: Pick<JobContext, "report">): OnScorerFault {
  const reported = new Set<string>();
  return (scorer, error) => {
    if (reported.has(scorer)) return;
    reported.add(scorer);
    report({ warning: `The scorer "${scorer}" failed in training, which counts as no opinion: ${messageOf(error)}` });
  };
}

import { messageOf } from "../core/errors.js";
import { MINUTE } from "../core/time.js";
import type { OnScorerFault } from "../scorers/custom.js";
import type { Background } from "./background.js";
import type { JobContext } from "./jobs/jobs.js";
import type { Logger } from "./logger.js";

/** A scorer can fail on every link of every box, so one failure speaks for all in this time. */
const FAULT_MEMORY = 10 * MINUTE;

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

import { SingleBar } from "cli-progress";
import { SECOND } from "../core/time.js";
import type { JobNote } from "../engine/jobs/jobs.js";

/** Work that is done sooner needs no progress. */
const QUIET_TIME = SECOND / 2;
const LINE_EVERY = 5 * SECOND;

/** A bar at a terminal; elsewhere, a line every few seconds. */
export function createProgress() {
  const started = Date.now();
  let shown: { stage: string; bar: SingleBar; reported: number } | undefined;

  function stop(): void {
    shown?.bar.stop();
    shown = undefined;
  }

  function report(note: JobNote): void {
    if ("warning" in note) {
      stop();
      console.error(`Warning: ${note.warning}`);
      return;
    }
    const { stage, done, total } = note;
    if (Date.now() - started < QUIET_TIME) return;
    if (shown?.stage !== stage) {
      stop();
      const figures = ["Reading", "Storing"].includes(stage) ? "{percentage}%" : "{value} of {total}";
      const format = `${stage} ${process.stderr.isTTY ? "{bar} " : ""}${figures}`;
      shown = {
        stage,
        reported: Date.now(),
        bar: new SingleBar({ format, noTTYOutput: true, notTTYSchedule: LINE_EVERY, clearOnComplete: true }),
      };
      shown.bar.start(total, done);
    }
    shown.bar.setTotal(total);
    shown.bar.update(done);
    // The bar's own timer cannot fire during work that never yields.
    if (Date.now() - shown.reported < LINE_EVERY) return;
    shown.reported = Date.now();
    shown.bar.render();
  }

  return { report, stop };
}

import { SingleBar } from "cli-progress";
import { SECOND } from "../core/time.js";
import type { JobNote } from "../engine/jobs/jobs.js";

type Step = Exclude<JobNote, { warning: string }>;

interface Display {
  show(step: Step): void;
  stop(): void;
}

/** Work that is done sooner needs no progress. */
const QUIET_TIME = SECOND / 2;
const LINE_EVERY = 5 * SECOND;
/** Their totals, such as a file's bytes, mean little to a person. */
const STAGES_IN_PERCENT = ["Reading", "Storing"];

/** A bar at a terminal; elsewhere, a line every few seconds. */
export function createProgress() {
  const started = Date.now();
  const { show, stop } = process.stderr.isTTY ? createBar() : createLines();

  function report(note: JobNote): void {
    if ("warning" in note) {
      stop();
      console.error(`Warning: ${note.warning}`);
    } else if (Date.now() - started >= QUIET_TIME) show(note);
  }

  return { report, stop };
}

function describe({ stage, done, total }: Step): string {
  const inPercent = STAGES_IN_PERCENT.includes(stage) && total > 0;
  return `${stage} ${inPercent ? `${Math.floor((100 * done) / total)}%` : `${done} of ${total}`}`;
}

function createBar(): Display {
  const bar = new SingleBar({ format: "{bar} {text}", clearOnComplete: true });
  return {
    show(step) {
      const payload = { text: describe(step) };
      if (!bar.isActive) bar.start(step.total, step.done, payload);
      bar.setTotal(step.total);
      bar.update(step.done, payload);
    },
    stop: () => bar.stop(),
  };
}

/** Not the bar's own mode for logs, which repeats its last line, and is silent during work that never yields. */
function createLines(): Display {
  let last = { stage: "", text: "", time: 0 };
  return {
    show(step) {
      const text = describe(step);
      const isDue = step.stage !== last.stage || Date.now() - last.time >= LINE_EVERY;
      if (!isDue || text === last.text) return;
      last = { stage: step.stage, text, time: Date.now() };
      console.error(text);
    },
    stop() {},
  };
}

import { NO_BOX } from "../../core/experiment.js";
import { DAY, HOUR } from "../../core/time.js";
import { counted } from "../../core/words.js";
import type { ExperimentResult } from "../../http/dashboard/results/replies.js";
import { formatChange, formatNumber, formatShare } from "../frame/format.js";

/** Beyond this, a count of days is of no use to anyone. */
const LONGEST_WAIT_IN_DAYS = 365;

export const armName = (algorithm: string): string => (algorithm === NO_BOX ? "No box" : algorithm);

/** For the middle of a sentence. */
export const armInText = (algorithm: string): string => (algorithm === NO_BOX ? "no box" : algorithm);

export function winnerOf({ verdict }: ExperimentResult): "control" | "challenger" | undefined {
  return verdict === "control" || verdict === "challenger" ? verdict : undefined;
}

export function headline(experiment: ExperimentResult): string {
  const winner = winnerOf(experiment);
  // "No box wins" would read as a draw.
  if (winner) return experiment[winner] === NO_BOX ? "Showing no box wins" : `${experiment[winner]} wins`;
  if (experiment.verdict === "close") return "No clear difference";
  return experiment.ended === null ? "Not enough data yet" : "Ended without enough data";
}

export function explanation(experiment: ExperimentResult): string {
  const { lift, needed, control, challenger, ended, verdict } = experiment;
  const sentences: string[] = [];
  if (lift) {
    const change = `${formatShare(Math.abs(lift.estimate))} ${lift.estimate < 0 ? "less" : "more"} often`;
    sentences.push(
      `With ${armInText(challenger)}, a view led on to another page ${change} than with ${armInText(control)}.`,
      `The true lift is between ${formatChange(lift.low)} and ${formatChange(lift.high)}, with 95% confidence however often you look.`,
    );
  }
  if (ended !== null) return sentences.join(" ");
  if (verdict === "close") sentences.push("Keep either, or let it run to find a smaller difference.");
  if (needed) {
    const goal = `tell a lift of ${formatChange(needed.lift)} from none`;
    sentences.push(
      `It takes about ${formatNumber(needed.views)} more views${wait(experiment, needed.views)} to ${goal}.`,
    );
    sentences.push("A larger difference shows sooner.");
  }
  return sentences.join(" ");
}

function wait({ arms, started }: ExperimentResult, views: number): string {
  const [age, soFar] = [Date.now() - started, arms[0].views + arms[1].views];
  if (age < HOUR || soFar === 0) return "";
  const days = Math.ceil((views / soFar) * (age / DAY));
  return `, or ${days > LONGEST_WAIT_IN_DAYS ? "over a year" : counted(days, "day")} at this pace,`;
}

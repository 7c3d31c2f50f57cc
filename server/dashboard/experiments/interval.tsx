import type { ExperimentResult } from "../../http/dashboard/results/replies.js";
import { Chart } from "../components/chart.js";
import { formatChange } from "../frame/format.js";
import { armInText, winnerOf } from "./words.js";

/** Room for the labels at the interval's ends. */
const MARGIN = 56;

/** The lift's interval against the line of no difference. The text beside it says the same. */
export function Interval({ experiment }: { experiment: ExperimentResult }) {
  const { lift, control, challenger } = experiment;
  if (!lift) return null;
  const reach = Math.max(-lift.low, lift.high);
  return (
    <Chart>
      {(width) => {
        const middle = width / 2;
        const [low, estimate, high] = [lift.low, lift.estimate, lift.high].map(
          (change) => middle + (change / reach) * (middle - MARGIN),
        );
        return (
          <svg class={`interval ${winnerOf(experiment) ? "decided" : ""}`} width={width} height="68" aria-hidden="true">
            {/* Broken where an end's label may lie across it. */}
            <path d={`M${middle} 0v10m0 22v36`} />
            <rect x={low} y="14" width={high - low} height="14" rx="7" />
            <circle cx={estimate} cy="21" r="5" />
            <text x={low - 6} y="25" text-anchor="end">
              {formatChange(lift.low)}
            </text>
            <text x={high + 6} y="25">
              {formatChange(lift.high)}
            </text>
            <text x={middle - 10} y="60" text-anchor="end">
              ← {armInText(control)} is better
            </text>
            <text x={middle + 10} y="60">
              {armInText(challenger)} is better →
            </text>
          </svg>
        );
      }}
    </Chart>
  );
}

import { NO_BOX } from "../../core/experiment.js";
import type { ExperimentResult } from "../../http/dashboard/results/replies.js";
import { Table } from "../components/table.js";
import { formatNumber, formatShare, formatTime, NO_VALUE } from "../frame/format.js";
import type { Controls } from "./controls.js";
import { Interval } from "./interval.js";
import { armInText, armName, explanation, headline, winnerOf } from "./words.js";

interface Props {
  experiment: ExperimentResult;
  /** What readers get outside an experiment, or nothing while one runs. */
  served?: string;
  /** Absent for an editor. */
  controls?: Controls;
}

export function ExperimentCard({ experiment, served, controls }: Props) {
  const { id, arms, started, ended, promoted } = experiment;
  const names = [experiment.control, experiment.challenger];
  const winner = winnerOf(experiment);
  const isRunning = ended === null;
  const canPromote = winner && (isRunning || (served !== undefined && served !== experiment[winner]));
  const when = isRunning ? `Running since ${formatTime(started)}.` : `${formatTime(started)} to ${formatTime(ended)}.`;
  const actions = controls && (
    <>
      {canPromote && (
        <button
          type="button"
          class={isRunning ? "primary" : undefined}
          disabled={controls.busy}
          onClick={() => controls.send("promote", { id, arm: winner })}
        >
          {experiment[winner] === NO_BOX ? "Turn the box off" : `Promote ${experiment[winner]}`}
        </button>
      )}
      {isRunning && (
        <button type="button" disabled={controls.busy} onClick={() => controls.send("stop", { id })}>
          Stop
        </button>
      )}
    </>
  );
  return (
    <section class="card" aria-labelledby={`${id}-title ${id}-when`}>
      <div class="heading">
        <div>
          <h2 id={`${id}-title`}>
            {armName(names[1])} against {armInText(names[0])}
          </h2>
          <p id={`${id}-when`} class="muted">
            {when} {promoted && `Promoted: ${armInText(promoted)}.`}
          </p>
        </div>
        <div class="actions">{actions}</div>
      </div>
      <div>
        <h3 class={`verdict ${winner ? "decided" : ""}`}>{headline(experiment)}</h3>
        <p>{explanation(experiment)}</p>
      </div>
      <Interval experiment={experiment} />
      <Table
        caption="The two arms"
        rows={arms.map((arm, index) => ({ ...arm, name: names[index], role: index ? "challenger" : "control" }))}
        columns={[
          {
            title: "Arm",
            cell: ({ name, role }) => (
              <>
                {armName(name)} <span class="muted">{role}</span>
              </>
            ),
          },
          { title: "Views", cell: ({ views }) => formatNumber(views), numeric: true },
          {
            title: "Led\u00a0on",
            cell: ({ views, share }) => (views > 0 ? formatShare(share) : NO_VALUE),
            numeric: true,
          },
        ]}
      />
    </section>
  );
}

import { NO_BOX } from "../../core/experiment.js";
import type { ExperimentsReply } from "../../http/dashboard/results/replies.js";
import { Await } from "../components/await.js";
import { Empty, Heading } from "../components/layout.js";
import { Notice } from "../components/notice.js";
import { call, useAction } from "../frame/api.js";
import { useStatus } from "../frame/status.js";
import { CountingBadge, CountingFailure, useCounts } from "../results/counts.js";
import { type Controls, ServeForm, StartForm } from "./controls.js";
import { ExperimentCard } from "./experiment-card.js";
import "./experiments.css";

export function ExperimentsScreen() {
  const status = useStatus();
  const loaded = useCounts<ExperimentsReply>("experiments");
  const { run, busy, error } = useAction();
  const send: Controls["send"] = (action, body) =>
    run(async () => {
      await call(`experiments/${action}`, body).finally(loaded.reload);
      await status.refresh();
    });
  return (
    <>
      <Heading
        title="Experiments"
        note="Find out whether the box, or another algorithm, leads more views on to another page."
        actions={<CountingBadge freshness={loaded.data?.freshness} />}
      />
      {error && <Notice tone="error">{error.message}</Notice>}
      <Await from={loaded}>
        {(reply) => <Experiments reply={reply} controls={status.role === "owner" ? { busy, send } : undefined} />}
      </Await>
    </>
  );
}

function Experiments({ reply, controls }: { reply: ExperimentsReply; controls?: Controls }) {
  const { algorithm, experiments, freshness } = reply;
  const served = experiments[0]?.ended === null ? undefined : algorithm;
  return (
    <>
      <CountingFailure freshness={freshness} />
      {served && <Served reply={reply} controls={controls} />}
      {served && controls && (
        <div key={served} class="columns">
          <StartForm served={served} controls={controls} />
          <ServeForm served={served} controls={controls} />
        </div>
      )}
      {experiments.map((experiment) => (
        <ExperimentCard key={experiment.id} experiment={experiment} served={served} controls={controls} />
      ))}
      {experiments.length === 0 && !controls && (
        <div class="card">
          <Empty title="No experiments yet">The site's owner can start one here.</Empty>
        </div>
      )}
    </>
  );
}

function Served({ reply: { algorithm, experiments }, controls }: { reply: ExperimentsReply; controls?: Controls }) {
  const { algorithms } = useStatus();
  if (algorithm !== NO_BOX) {
    return (
      <Notice tone="good">
        All readers get <strong>{algorithm}</strong>.
      </Notice>
    );
  }
  const lost = experiments.find(({ promoted }) => promoted === NO_BOX);
  const back = [lost?.control, lost?.challenger].find((arm) => algorithms.includes(arm ?? "")) ?? "auto";
  return (
    <Notice tone="warning">
      <div class="heading">
        <p>
          <strong>The box is off for all readers.</strong> Their views are still counted.
        </p>
        {controls && (
          <button type="button" disabled={controls.busy} onClick={() => controls.send("serve", { algorithm: back })}>
            Turn it back on, with {back}
          </button>
        )}
      </div>
    </Notice>
  );
}

import "./editing.css";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Saved } from "../../http/dashboard/replies.js";
import { Dialog } from "../components/dialog.js";
import { call, useAction } from "../frame/api.js";
import { useStatus } from "../frame/status.js";
import { type Edit, type Proposal, ProposeContext } from "./proposal.js";
import { Review } from "./review.js";

type Done = Saved & { previous: number };

/** Every edit, from whichever screen, takes one way: form, before-and-after, save, and an offer to undo. */
export function Editing({ screen, children }: { screen: string; children: ComponentChildren }) {
  const { refresh } = useStatus();
  const [proposal, setProposal] = useState<Proposal>();
  const [done, setDone] = useState<Done>();
  useEffect(() => {
    setProposal(undefined);
    setDone(undefined);
  }, [screen]);

  async function save(edit: Edit, basedOn: number): Promise<void> {
    const saved = await call<Saved>("content", { edit, basedOn });
    await refresh();
    setProposal(undefined);
    setDone({ ...saved, previous: basedOn });
  }

  function close() {
    setProposal(undefined);
    refresh();
  }

  return (
    <ProposeContext.Provider value={setProposal}>
      {children}
      {proposal && <Steps proposal={proposal} onSave={save} onClose={close} />}
      <div class="toast-place" role="status">
        {done && (
          <Toast
            key={done.version}
            done={done}
            onUndo={() => save({ type: "restore", version: done.previous }, done.version)}
            onClose={() => setDone(undefined)}
          />
        )}
      </div>
    </ProposeContext.Provider>
  );
}

interface StepsProps {
  proposal: Proposal;
  onSave(edit: Edit, basedOn: number): Promise<void>;
  onClose(): void;
}

function Steps({ proposal, onSave, onClose }: StepsProps) {
  const [edit, setEdit] = useState("edit" in proposal ? proposal.edit : undefined);
  const [basedOn, setBasedOn] = useState(proposal.basedOn);
  return (
    <Dialog title={proposal.title} onClose={onClose}>
      {/* Hidden, not removed, so that Back finds it as it was left. */}
      {"form" in proposal && (
        <div hidden={edit !== undefined}>{proposal.form({ onDone: setEdit, onCancel: onClose })}</div>
      )}
      {edit && (
        <Review
          key={basedOn}
          request={{ edit, basedOn, url: proposal.url }}
          onSave={() => onSave(edit, basedOn)}
          onRebase={setBasedOn}
          onBack={"form" in proposal ? () => setEdit(undefined) : undefined}
          onCancel={onClose}
        />
      )}
    </Dialog>
  );
}

function Toast({ done, onUndo, onClose }: { done: Done; onUndo(): Promise<void>; onClose(): void }) {
  const { run, busy, error } = useAction();
  const isChange = done.version !== done.previous;
  return (
    <div class="toast">
      <div>
        <p>
          <strong>{isChange ? "Saved." : "Nothing changed."}</strong> {isChange && done.note}
        </p>
        {done.unwritten && (
          <p class="notice warning">
            The edit is in force, but the content file could not be written: {done.unwritten}
          </p>
        )}
        {error && <p class="notice error">{error.message}</p>}
      </div>
      {isChange && (
        <button type="button" class="quiet" disabled={busy} onClick={() => run(onUndo)}>
          Undo
        </button>
      )}
      <button type="button" class="quiet" onClick={onClose}>
        Close
      </button>
    </div>
  );
}

import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../../core/words.js";
import type { EditRequest, PageName, Preview, VersionsReply } from "../../http/dashboard/replies.js";
import { Notice } from "../components/notice.js";
import { call, useAction, useReply } from "../frame/api.js";

interface ReviewProps {
  request: EditRequest;
  onSave(): Promise<void>;
  onRebase(version: number): void;
  onBack?(): void;
  onCancel(): void;
}

/** These mean the same whatever else has changed. Any other could undo a colleague's work, or hit the wrong rule. */
const INDEPENDENT_EDITS = ["addRule", "setJump", "removeJump"];

export function Review({ request, onSave, onRebase, onBack, onCancel }: ReviewProps) {
  const preview = useReply<Preview>("content/preview", request);
  const action = useAction();
  const error = action.error ?? preview.error;
  const isConflict = error?.code === "edit-conflict";
  const mayRebase = isConflict && INDEPENDENT_EDITS.includes(request.edit.type);
  const start = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => start.current?.focus(), []);
  const rebase = async () => onRebase((await call<VersionsReply>("content/history")).version);

  return (
    <div class="stack" ref={start} tabIndex={-1}>
      {preview.data && <Comparison preview={preview.data} />}
      {preview.loading && <p class="muted">Comparing the boxes…</p>}
      <div class="stack dialog-foot">
        {error && (
          <Notice tone="error">
            {error.message} {isConflict && !mayRebase && "Close this to see theirs, then make yours again."}
          </Notice>
        )}
        <div class="actions">
          <button type="button" onClick={onCancel}>
            {isConflict ? "Close" : "Cancel"}
          </button>
          {onBack && (
            <button type="button" onClick={onBack}>
              Back
            </button>
          )}
          {mayRebase ? (
            <button key="rebase" type="button" class="primary" onClick={() => action.run(rebase)}>
              Preview on top of theirs
            </button>
          ) : (
            <button
              type="button"
              class="primary"
              disabled={action.busy || isConflict || error?.code === "bad-content"}
              onClick={() => action.run(onSave)}
            >
              Save
            </button>
          )}
        </div>
      </div>
    </div>
  );
}

function Comparison({ preview: { note, warnings, checked, changed, boxes } }: { preview: Preview }) {
  return (
    <>
      <p>{note}.</p>
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      <p class="muted" role="status">
        {summaryOf(checked, changed, boxes.length)}
      </p>
      {boxes.map(({ page, before, after }) => (
        <div key={page.url} class="comparison">
          <h3>
            On <bdi>{page.title}</bdi>
          </h3>
          <Side label="Before" pages={before} others={after} Mark="del" />
          <Side label="After" pages={after} others={before} Mark="ins" />
        </div>
      ))}
    </>
  );
}

function summaryOf(checked: number, changed: number, shown: number): string {
  if (checked === 0) return "There is no box that this could change yet.";
  const compared = `Compared ${counted(checked, "box", "boxes")} as a new reader gets ${checked === 1 ? "it" : "them"}`;
  if (changed === 0) return `${compared}: nothing changes. Other readers' boxes still may.`;
  const outcome = checked === 1 ? "it changes" : counted(changed, "of them changes", "of them change");
  return `${compared}: ${outcome}.${changed > shown ? ` Here are the first ${shown}.` : ""}`;
}

function Side({
  label,
  pages,
  others,
  Mark,
}: {
  label: string;
  pages: PageName[];
  others: PageName[];
  Mark: "del" | "ins";
}) {
  return (
    <div>
      <small class="muted">{label}</small>
      {pages.length === 0 && <p class="muted">No box</p>}
      <ol aria-label={label}>
        {pages.map(({ url, title }) => (
          <li key={url}>{others.some((other) => other.url === url) ? title : <Mark>{title}</Mark>}</li>
        ))}
      </ol>
    </div>
  );
}

import { useEffect, useRef, useState } from "preact/hooks";
import type { HistoryReply } from "../../server/protocol.js";
import { announceChange } from "../shared/runtime.js";
import type { ElementProps } from "./define.js";
import { stepOf } from "./steps.js";

/** The download holds all of them. */
const MOST_ROWS = 100;

/** All that is stored about the reader, to see, download and erase. */
export function History({ runtime, words, revision }: ElementProps) {
  const [history, setHistory] = useState<HistoryReply>();
  const [failed, setFailed] = useState(false);
  const status = useRef<HTMLParagraphElement>(null);
  const granted = runtime.isGranted();

  useEffect(() => {
    let current = true;
    if (!granted) setHistory(undefined);
    else
      runtime.post("history", {}).then((reply) => {
        if (!current) return;
        setHistory(reply);
        setFailed(!reply);
      });
    return () => {
      current = false;
    };
  }, [revision]);

  async function erase() {
    runtime.view().erased = true;
    const erased = await runtime.post("erase", {});
    setFailed(!erased);
    if (erased) announceChange();
  }

  async function stop() {
    // The refusal needs a cookie of its own only where the site would otherwise agree for the reader again.
    const isOwnConsent = runtime.choice() === "reader" && runtime.tag.consent !== "granted";
    setFailed(!(await runtime.choose(isOwnConsent ? "" : "stopped")));
    // The button that had the focus is gone.
    status.current?.focus();
  }

  const isEmpty = !granted || (history && !Object.values(history).flat().length);
  return (
    <div part="history">
      <Rows heading={words.pagesRead} rows={history?.views.map((view) => ({ ...view, note: formatTime(view.time) }))} />
      <Rows
        heading={words.yourRatings}
        rows={history?.ratings.map((rated) => ({ ...rated, note: words.steps[stepOf(rated.rating)] }))}
      />
      <p part="status" role="status" tabIndex={-1} ref={status}>
        {failed ? words.failed : isEmpty && words.nothingStored}
      </p>
      {(granted || failed) && (
        <div class="row">
          <button part="button" type="button" disabled={!history} onClick={() => download(history)}>
            {words.download}
          </button>
          <button part="button" type="button" disabled={!granted} onClick={erase}>
            {words.erase}
          </button>
          <button part="button" type="button" onClick={stop}>
            {words.stop}
          </button>
        </div>
      )}
    </div>
  );
}

function Rows({ heading, rows }: { heading: string; rows?: { url: string; title: string; note: string }[] }) {
  if (!rows?.length) return null;
  return (
    <div>
      <b part="heading">{heading}</b>
      <ul part="list" aria-label={heading}>
        {rows.slice(0, MOST_ROWS).map(({ url, title, note }, place) => (
          <li key={place}>
            <a href={url}>{title || url}</a>
            <small>
              <bdi>{note}</bdi>
            </small>
          </li>
        ))}
      </ul>
    </div>
  );
}

function formatTime(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

function download(history?: HistoryReply): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(history, null, 2)], { type: "application/json" }));
  link.download = `${location.hostname}-history.json`;
  link.click();
  URL.revokeObjectURL(link.href);
}

import "./history.css";
import { structuredPatch } from "diff";
import { useState } from "preact/hooks";
import type { VersionsReply } from "../../http/dashboard/replies.js";
import { Await } from "../components/await.js";
import { Empty, Heading } from "../components/layout.js";
import { usePropose } from "../editing/proposal.js";
import { apiUrl, useApi } from "../frame/api.js";
import { formatTime } from "../frame/format.js";
import { linkTo } from "../frame/route.js";
import type { ScreenProps } from "../frame/screens.js";
import { useStatus } from "../frame/status.js";

const AUTHORS: Record<string, string> = { owner: "the owner", editor: "an editor", file: "someone with the file" };
const DIFF_OPTIONS = { context: 2, stripTrailingCr: true, timeout: 300 };

export function HistoryScreen({ parameters }: ScreenProps) {
  const { stamp, contentFile } = useStatus();
  const offset = Number(parameters.offset) || 0;
  const history = useApi<VersionsReply>("content/history", { offset }, stamp);
  return (
    <>
      <Heading
        title="History"
        note={`Every version of the categories and rules. ${
          contentFile ? `The newest is also in ${contentFile.name}.` : "They are kept in the database."
        }`}
        actions={
          Boolean(history.data?.version) && (
            <a class="button" href={apiUrl("content/file")} download>
              Download the content file
            </a>
          )
        }
      />
      <Await from={history}>
        {({ version, versions, hasOlder }) => (
          <div class="card">
            {versions.length === 0 ? (
              <Empty title="No edits yet">
                Add a <a href={linkTo("rules")}>rule</a>, or a jump on the <a href={linkTo("map")}>map</a>. Each edit
                appears here, and can be undone.
              </Empty>
            ) : (
              <ol class="rows">
                {versions.map((entry) => (
                  <Version key={entry.version} entry={entry} latest={version} />
                ))}
              </ol>
            )}
            {(hasOlder || offset > 0) && (
              <div class="actions">
                {offset > 0 && (
                  <a class="button" href={linkTo("history")}>
                    Newest
                  </a>
                )}
                {hasOlder && (
                  <a class="button" href={linkTo("history", { offset: offset + versions.length })}>
                    Older
                  </a>
                )}
              </div>
            )}
          </div>
        )}
      </Await>
    </>
  );
}

function Version({ entry, latest }: { entry: VersionsReply["versions"][number]; latest: number }) {
  const { version, previous, time, author, note } = entry;
  const [isOpen, setOpen] = useState(false);
  const propose = usePropose();
  const isLatest = version === latest;
  const target = isLatest ? previous : version;
  const title = isLatest ? "Undo the last change" : "Restore a version, without the changes made since";
  const id = `version-${version}`;
  return (
    <li>
      <div id={id}>
        {note} {isLatest && <span class="badge good">In force</span>}
        <small class="muted">
          {formatTime(time)}, by {AUTHORS[author] ?? author}
        </small>
      </div>
      <div class="actions">
        {target !== undefined && (
          <button
            type="button"
            class="quiet"
            aria-describedby={id}
            onClick={() => propose({ title, basedOn: latest, edit: { type: "restore", version: target } })}
          >
            {isLatest ? "Undo" : "Restore"}
          </button>
        )}
        <button
          type="button"
          class="quiet"
          aria-describedby={id}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          Changes
        </button>
        <a class="button quiet" aria-describedby={id} href={apiUrl("content/file", { version })} download>
          Download
        </a>
      </div>
      {isOpen && <Changes version={version} />}
    </li>
  );
}

function Changes({ version }: { version: number }) {
  return (
    <div class="changes">
      <Await from={useApi<{ before: string; after: string }>("content/change", { version })}>
        {({ before, after }) =>
          structuredPatch("", "", before, after, "", "", DIFF_OPTIONS)?.hunks.map(({ newStart, lines }) => (
            <pre key={newStart}>
              <span class="muted">Line {newStart}</span>
              {lines.map((line, place) => {
                const Line = line[0] === "+" ? "ins" : line[0] === "-" ? "del" : "span";
                return <Line key={place}>{line}</Line>;
              })}
            </pre>
          )) ?? <p>Too much changed to show here. Download both versions to compare them.</p>
        }
      </Await>
    </div>
  );
}

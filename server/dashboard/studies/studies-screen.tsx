import { useState } from "preact/hooks";
import { counted } from "../../core/words.js";
import type { StudyRow } from "../../http/dashboard/replies.js";
import { Await } from "../components/await.js";
import { Card, Empty, Heading } from "../components/layout.js";
import { NoPages } from "../components/no-pages.js";
import { Notice } from "../components/notice.js";
import { Snippet } from "../components/snippet.js";
import { call, useAction, useApi } from "../frame/api.js";
import { formatTime } from "../frame/format.js";
import { useStatus } from "../frame/status.js";
import { StudyForm } from "./study-form.js";

export function StudiesScreen() {
  const { pages } = useStatus();
  const studies = useApi<StudyRow[]>("studies");
  const [isDrafting, setDrafting] = useState(false);
  const draft = (
    <button type="button" class="primary" onClick={() => setDrafting(true)}>
      New study
    </button>
  );
  return (
    <>
      <Heading
        title="Studies"
        note={
          <>
            Ask readers to put pages or categories in order. <code>desirepath evaluate</code> then shows which algorithm
            comes closest to them.
          </>
        }
        actions={pages > 0 && draft}
      />
      {pages === 0 ? (
        <NoPages />
      ) : (
        <Await from={studies}>
          {(rows) =>
            rows.length === 0 ? (
              <div class="card">
                <Empty title="No studies yet">Make one, and send its link to people who read the site.</Empty>
              </div>
            ) : (
              rows.map((study) => <StudyCard key={study.id} study={study} onChange={studies.reload} />)
            )
          }
        </Await>
      )}
      {isDrafting && <StudyForm onSaved={studies.reload} onClose={() => setDrafting(false)} />}
    </>
  );
}

function StudyCard({ study, onChange }: { study: StudyRow; onChange(): void }) {
  const { id, title, items, link, created, closed, answers } = study;
  const { run, error } = useAction();
  const toggle = () => run(() => call("studies/close", { id, closed: !closed }).then(onChange));
  return (
    <Card
      title={title}
      note={`${closed ? "Closed" : "Open"}, with ${counted(answers, "answer")}. Made ${formatTime(created)}.`}
      actions={
        <button type="button" onClick={toggle}>
          {closed ? "Open again" : "Close study"}
        </button>
      }
    >
      {error && <Notice tone="error">{error.message}</Notice>}
      <p dir="auto">{items.join(" · ")}</p>
      {!closed && <Snippet text={link} />}
    </Card>
  );
}

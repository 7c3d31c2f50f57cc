import { useEffect, useMemo, useState } from "preact/hooks";
import type { HistoryReply } from "../../protocol.js";
import { Await } from "../components/await.js";
import { Dialog, DialogButtons } from "../components/dialog.js";
import { Form, Input } from "../components/form.js";
import { Card, Empty, Heading } from "../components/layout.js";
import { Notice } from "../components/notice.js";
import { PageLink } from "../components/page-link.js";
import { Stat, Stats } from "../components/stats.js";
import { Table } from "../components/table.js";
import { call, useAction, useReply } from "../frame/api.js";
import { formatNumber, formatTime } from "../frame/format.js";

const LATEST_VIEWS = 10;

export function VisitorsScreen() {
  const [typed, setTyped] = useState("");
  // Not in the address, so that a name stays out of the browser's history.
  const [asked, setAsked] = useState<{ visitor: string; isErased?: boolean }>();
  const history = useReply<HistoryReply>(asked && !asked.isErased ? "visitors/history" : undefined, asked, asked);
  return (
    <>
      <Heading title="Visitors" note="Export or erase what is stored about one person, when they ask you to." />
      <Form class="card" onSubmit={() => setAsked({ visitor: typed.trim() })}>
        <Input
          label="Visitor's name"
          hint="Their login as your site gives it to the engine, or their name in an imported file. Readers without a login see and erase their own history from the box."
          required
          value={typed}
          onChange={setTyped}
        />
        <div class="actions">
          <button type="submit" class="primary">
            Look up
          </button>
        </div>
      </Form>
      {asked?.isErased && <Notice tone="good">The data of “{asked.visitor}” is erased.</Notice>}
      {/* While a reply loads, the last one is another person's. */}
      {asked && !asked.isErased && !history.loading && (
        <Await from={history}>
          {(data) => (
            <Found visitor={asked.visitor} data={data} onErased={() => setAsked({ ...asked, isErased: true })} />
          )}
        </Await>
      )}
    </>
  );
}

function Found({ visitor, data, onErased }: { visitor: string; data: HistoryReply; onErased(): void }) {
  const { views, ratings, lists, orders } = data;
  const [isAsking, setAsking] = useState(false);
  const { run, busy, error } = useAction();
  const file = useMemo(() => URL.createObjectURL(new Blob([JSON.stringify(data, null, 2)])), [data]);
  useEffect(() => () => URL.revokeObjectURL(file), [file]);
  if (views.length + ratings.length + lists.length + orders.length === 0) {
    return (
      <div class="card">
        <Empty title={`Nothing is stored about “${visitor}”`}>The name must match exactly, capitals included.</Empty>
      </div>
    );
  }
  return (
    <Card
      title={visitor}
      actions={
        <>
          <a class="button" href={file} download="visitor.json">
            Export
          </a>
          <button type="button" class="danger" onClick={() => setAsking(true)}>
            Erase
          </button>
        </>
      }
    >
      <Stats>
        <Stat label="Views" value={formatNumber(views.length)} />
        <Stat label="Lists seen" value={formatNumber(lists.length)} />
        <Stat label="Ratings" value={formatNumber(ratings.length)} />
        <Stat label="Ranked items" value={formatNumber(orders.length)} />
      </Stats>
      {views.length > 0 && (
        <Table
          caption="Latest views"
          rows={views.slice(0, LATEST_VIEWS)}
          columns={[
            { title: "Latest views", cell: (view) => <PageLink page={view} /> },
            { title: "When", cell: ({ time }) => formatTime(time), numeric: true },
          ]}
        />
      )}
      {isAsking && (
        <Dialog title={`Erase “${visitor}”?`} onClose={() => setAsking(false)}>
          <p>Their views, ratings and profile go from the database and from the model. This cannot be undone.</p>
          {error && <Notice tone="error">{error.message}</Notice>}
          <DialogButtons onCancel={() => setAsking(false)}>
            <button
              type="button"
              class="danger"
              disabled={busy}
              onClick={() => run(() => call("visitors/erase", { visitor }).then(onErased))}
            >
              Erase for good
            </button>
          </DialogButtons>
        </Dialog>
      )}
    </Card>
  );
}

import "./why.css";
import { useState } from "preact/hooks";
import { NO_BOX } from "../../core/experiment.js";
import type { PageName, WhyReply } from "../../http/dashboard/replies.js";
import { Await } from "../components/await.js";
import { Form, Input, Select } from "../components/form.js";
import { Heading } from "../components/layout.js";
import { NoPages } from "../components/no-pages.js";
import { PagePicker } from "../components/picker.js";
import { type QueryValues, useApi, useReply } from "../frame/api.js";
import { go } from "../frame/route.js";
import type { ScreenProps } from "../frame/screens.js";
import { useStatus } from "../frame/status.js";
import { Box, WhyNot } from "./box.js";

const SIZES = ["3", "4", "5", "6", "8", "10", "20"];

export function WhyScreen({ parameters }: ScreenProps) {
  const { stamp, pages, role, algorithm: served, algorithms } = useStatus();
  const mostRead = useApi<PageName[]>(parameters.url || pages === 0 ? undefined : "pages").data?.[0];
  const { url = mostRead?.url, other, from, algorithm, limit } = parameters;
  // Not in the address, so that a name stays out of the browser's history.
  const [visitor, setVisitor] = useState<string>();
  const why = useReply<WhyReply>(url && "why", { url, other, from, algorithm, limit, visitor }, stamp);
  const choose = (choices: QueryValues) => go("why", { ...parameters, url, ...choices });

  return (
    <>
      <Heading title="Why this, and why not that" note="Any page's box, with the reasons for each link." />
      {pages === 0 ? (
        <NoPages />
      ) : (
        <>
          <div class="card">
            <div class="why-choices">
              <PagePicker label="Page" chosen={why.data?.page.title} onPick={(page) => choose({ url: page })} />
              <Select
                label="Algorithm"
                value={algorithm ?? (served === NO_BOX ? "auto" : served)}
                options={algorithms.map((name) => [name, name === served ? `${name} (in use)` : name])}
                onChange={(name) => choose({ algorithm: name === served ? undefined : name })}
              />
              <Select
                label="Links"
                value={limit ?? "5"}
                options={SIZES.map((size) => [size, size])}
                onChange={(size) => choose({ limit: size })}
              />
            </div>
            <details>
              <summary>
                Reader: {visitor ?? "new to the site"}
                {why.data?.from && `, coming from “${why.data.from.title}”`}
              </summary>
              <div class="columns">
                <div class="with-button">
                  <PagePicker
                    label="Page before"
                    chosen={why.data?.from?.title}
                    onPick={(page) => choose({ from: page })}
                  />
                  <button type="button" disabled={!from} onClick={() => choose({ from: undefined })}>
                    Clear
                  </button>
                </div>
                {role === "owner" && <VisitorField onChoose={setVisitor} />}
              </div>
            </details>
          </div>
          <Await from={why}>
            {(reply) => (
              <div class="why-results">
                <Box why={reply} />
                <WhyNot why={reply} onAsk={(page) => choose({ other: page })} />
              </div>
            )}
          </Await>
        </>
      )}
    </>
  );
}

function VisitorField({ onChoose }: { onChoose(visitor: string | undefined): void }) {
  const [typed, setTyped] = useState("");
  return (
    <Form class="with-button" onSubmit={() => onChoose(typed.trim() || undefined)}>
      <Input label="Visitor's name" value={typed} onChange={setTyped} />
      <button type="submit">Apply</button>
    </Form>
  );
}

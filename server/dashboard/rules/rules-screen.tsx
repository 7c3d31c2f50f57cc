import { useState } from "preact/hooks";
import type { RulesReply } from "../../http/dashboard/replies.js";
import { Await } from "../components/await.js";
import { Input } from "../components/form.js";
import { Empty, Heading } from "../components/layout.js";
import { usePropose } from "../editing/proposal.js";
import { RuleForm } from "../editing/rule-form.js";
import { useApi } from "../frame/api.js";
import { linkTo } from "../frame/route.js";
import { useStatus } from "../frame/status.js";

/** A shorter list needs no filter. */
const LONG_LIST = 10;

export function RulesScreen() {
  const reply = useApi<RulesReply>("rules", {}, useStatus().stamp);
  const propose = usePropose();
  const basedOn = reply.data?.version ?? 0;
  const add = () => propose({ title: "Add a rule", basedOn, form: (controls) => <RuleForm {...controls} /> });
  return (
    <>
      <Heading
        title="Rules"
        note="They hold for every algorithm and corridor, from the next request on."
        actions={
          <button type="button" class="primary" disabled={!reply.data} onClick={add}>
            Add a rule
          </button>
        }
      />
      <Await from={reply}>{(rules) => <RuleList {...rules} />}</Await>
    </>
  );
}

function RuleList({ version: basedOn, rules, titles }: RulesReply) {
  const propose = usePropose();
  const [filter, setFilter] = useState("");
  const isLong = rules.length > LONG_LIST;
  const wanted = isLong ? filter.trim().toLowerCase() : "";
  const shown = [...rules.entries()].filter(([, { sentence, rule }]) =>
    (sentence + JSON.stringify(rule)).toLowerCase().includes(wanted),
  );

  function change(index: number) {
    propose({
      title: "Change a rule",
      basedOn,
      form: (controls) => <RuleForm {...controls} rule={rules[index].rule} index={index} titles={titles} />,
    });
  }
  const remove = (index: number) => propose({ title: "Remove a rule", basedOn, edit: { type: "removeRule", index } });

  return (
    <div class="card">
      {rules.length === 0 && (
        <Empty title="No rules yet">
          The boxes work without any. Add one to force or forbid a link, or <a href={linkTo("why")}>look at a box</a>{" "}
          and pin or exclude from there.
        </Empty>
      )}
      {isLong && <Input label="Filter" value={filter} onChange={setFilter} />}
      {rules.length > 0 && shown.length === 0 && <p class="muted">No rule matches.</p>}
      {shown.length > 0 && (
        <ul class="rows">
          {shown.map(([index, { sentence, hasEnded, unmatched }]) => (
            <li key={index}>
              <div id={`rule-${index}`}>
                <span class={hasEnded ? "muted" : undefined}>{sentence}.</span>{" "}
                {hasEnded && <span class="badge">Ended</span>}
                {unmatched.length > 0 && <small class="warned">No page matches {unmatched.join(", ")}</small>}
              </div>
              <div class="actions">
                <button type="button" class="quiet" aria-describedby={`rule-${index}`} onClick={() => change(index)}>
                  Change
                </button>
                <button type="button" class="quiet" aria-describedby={`rule-${index}`} onClick={() => remove(index)}>
                  Remove
                </button>
              </div>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

import { useState } from "preact/hooks";
import type { Rule } from "../../core/content.js";
import { Input, Select } from "../components/form.js";
import { SelectorList } from "./choosers.js";
import { EditForm } from "./edit-form.js";
import type { FormControls } from "./proposal.js";

const ACTIONS = {
  pin: { title: "Pin pages to the top of the box", start: { pin: [] } },
  exclude: { title: "Exclude pages from the box", start: { exclude: [] } },
  boost: { title: "Boost pages, or hold them back", start: { boost: [], by: 1.5 } },
  maxAgeDays: { title: "Leave out old pages", start: { maxAgeDays: 90 } },
  maxPerCategory: { title: "Limit the links from one category", start: { maxPerCategory: 2 } },
  hideBox: { title: "Hide the box", start: { hideBox: true } },
} satisfies Record<string, { title: string; start: Rule }>;
type Action = keyof typeof ACTIONS;

const LISTS = [
  ["pin", "Pages to pin", "They lead the box, in this order."],
  ["exclude", "Pages to exclude", "An exclusion beats a pin."],
  ["boost", "Pages to boost", undefined],
] as const;

const NUMBERS = [
  ["by", "Factor", "Above 1 favours them, and below 1 holds them back."],
  ["maxAgeDays", "Maximum age in days", "Pages without a date stay in."],
  ["maxPerCategory", "Most links from one category", undefined],
] as const;

interface RuleFormProps extends FormControls {
  rule?: Rule;
  /** The place of the rule that is being changed. */
  index?: number;
  titles?: Record<string, string>;
}

export function RuleForm({ rule: original = ACTIONS.pin.start, index, titles = {}, ...controls }: RuleFormProps) {
  const [rule, setRule] = useState<Rule>(original);
  // As typed, since "1." is on its way to "1.5".
  const [typed, setTyped] = useState<Record<string, string>>({});
  const change = (fields: Rule) => setRule({ ...rule, ...fields });
  const actions = (Object.keys(ACTIONS) as Action[]).filter((action) => rule[action] !== undefined);
  const emptyList = LISTS.find(([key]) => rule[key]?.length === 0);
  const missing = emptyList && `Choose the ${emptyList[1].toLowerCase()}: type a title or a path, and pick a match.`;

  function switchTo(action: Action) {
    const pages = rule.pin ?? rule.exclude ?? rule.boost;
    const { start } = ACTIONS[action];
    const kept = pages && LISTS.some(([key]) => key === action) ? { [action]: pages } : {};
    setTyped({});
    setRule({ on: rule.on, ...start, ...kept, until: rule.until });
  }

  const { on, until, ...effects } = rule;
  const inFileOrder = { on, ...effects, until };
  const edit =
    index === undefined
      ? { type: "addRule" as const, rule: inFileOrder }
      : { type: "setRule" as const, index, rule: inFileOrder };
  return (
    <EditForm edit={missing ?? edit} {...controls}>
      {/* The file may give one rule several actions, and the form keeps them all. */}
      {actions.length === 1 && (
        <Select
          label="What to do"
          value={actions[0]}
          options={Object.entries(ACTIONS).map(([action, { title }]) => [action, title])}
          onChange={(action) => switchTo(action as Action)}
        />
      )}
      {LISTS.filter(([key]) => rule[key]).map(([key, label, hint]) => (
        <SelectorList
          key={actions.length === 1 ? "pages" : key}
          label={label}
          hint={hint}
          titles={titles}
          selectors={rule[key] ?? []}
          onChange={(selectors) => change({ [key]: selectors })}
        />
      ))}
      {NUMBERS.filter(([key]) => rule[key] !== undefined).map(([key, label, hint]) => (
        <Input
          key={key}
          label={label}
          hint={hint}
          type="number"
          required
          min={key === "maxPerCategory" ? 1 : 0.001}
          step={key === "maxPerCategory" ? undefined : "any"}
          value={typed[key] ?? String(rule[key])}
          onChange={(text) => {
            setTyped({ ...typed, [key]: text });
            change({ [key]: Number(text) });
          }}
        />
      ))}
      <SelectorList
        label="Where"
        hint="The pages whose boxes change. With none, the rule holds everywhere."
        titles={titles}
        selectors={on ?? []}
        onChange={(selectors) => change({ on: selectors.length > 0 ? selectors : undefined })}
      />
      <Input
        label="Until"
        hint="The last day, in UTC. Without one, the rule does not end."
        type={original.until?.includes("T") ? "text" : "date"}
        value={until ?? ""}
        onChange={(day) => change({ until: day || undefined })}
      />
    </EditForm>
  );
}

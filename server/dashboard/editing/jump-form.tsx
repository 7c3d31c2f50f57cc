import { useState } from "preact/hooks";
import type { Jump } from "../../http/dashboard/replies.js";
import { Input } from "../components/form.js";
import { CategoryPicker } from "./choosers.js";
import { EditForm } from "./edit-form.js";
import type { Edit, FormControls } from "./proposal.js";

export function JumpForm({ jump, ...controls }: FormControls & { jump: Partial<Jump> }) {
  const [from, setFrom] = useState(jump.from);
  const [to, setTo] = useState(jump.to);
  const [length, setLength] = useState(String(jump.length ?? 1));
  const edit: Edit | string =
    from && to && from.id !== to.id
      ? { type: "setJump", from: from.id, to: to.id, length: Number(length) }
      : "Choose two different categories.";
  return (
    <EditForm edit={edit} {...controls}>
      <p class="muted">
        {jump.from && jump.to
          ? `Between “${jump.from.title}” and “${jump.to.title}”.`
          : "A jump brings two categories in different branches close together. It works both ways."}
      </p>
      {!jump.to && (
        <>
          <CategoryPicker label="From" chosen={from?.title} onPick={setFrom} />
          <CategoryPicker label="To" chosen={to?.title} onPick={setTo} />
        </>
      )}
      <Input
        label="Length"
        hint="1 is as close as a parent and its child. A longer jump counts for less."
        type="number"
        required
        min={0.001}
        step="any"
        value={length}
        onChange={setLength}
      />
    </EditForm>
  );
}

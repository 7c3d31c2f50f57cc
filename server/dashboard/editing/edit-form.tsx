import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { DialogButtons } from "../components/dialog.js";
import { Form } from "../components/form.js";
import { Notice } from "../components/notice.js";
import type { Edit, FormControls } from "./proposal.js";

interface EditFormProps extends FormControls {
  /** The edit, or what is still missing from it. */
  edit: Edit | string;
  children: ComponentChildren;
}

export function EditForm({ edit, onDone, onCancel, children }: EditFormProps) {
  const [wasTried, setTried] = useState(false);
  return (
    <Form onSubmit={() => (typeof edit === "string" ? setTried(true) : onDone(edit))}>
      {children}
      {wasTried && typeof edit === "string" && <Notice tone="error">{edit}</Notice>}
      <DialogButtons onCancel={onCancel}>
        <button type="submit" class="primary">
          Preview
        </button>
      </DialogButtons>
    </Form>
  );
}

import { useState } from "preact/hooks";
import { CATEGORY_PREFIX } from "../../core/content.js";
import { STUDY_ITEMS } from "../../core/study.js";
import type { SelectorMatches } from "../../http/dashboard/replies.js";
import { Chips } from "../components/chips.js";
import { Dialog, DialogButtons } from "../components/dialog.js";
import { Form, Input } from "../components/form.js";
import { Notice } from "../components/notice.js";
import { type Option, Picker } from "../components/picker.js";
import { call, useAction } from "../frame/api.js";
import { readable } from "../frame/format.js";

export function StudyForm({ onSaved, onClose }: { onSaved(): void; onClose(): void }) {
  const [title, setTitle] = useState("");
  const [items, setItems] = useState<Option[]>([]);
  const [page, setPage] = useState("");
  const { run, busy, error } = useAction();

  function optionsOf({ pages, categories }: SelectorMatches): Option[] {
    return [
      ...categories.map(({ id, title }) => ({ value: CATEGORY_PREFIX + id, title, detail: `Category ${id}` })),
      ...pages.map(({ url, title, path }) => ({ value: url, title, detail: readable(path) })),
    ].filter(({ value }) => !items.some((item) => item.value === value));
  }

  async function save() {
    await call("studies", { title, items: items.map(({ value }) => value), page });
    onSaved();
    onClose();
  }

  return (
    <Dialog title="New study" onClose={onClose}>
      <Form onSubmit={() => run(save)}>
        <Input label="Title" hint="Participants see it above the list." value={title} onChange={setTitle} required />
        <Picker<SelectorMatches>
          label="Items"
          hint={`${STUDY_ITEMS.least} to ${STUDY_ITEMS.most}. Each participant gets them shuffled. With exactly three, the evaluation has one more measure: order points.`}
          placeholder="Add a page or a category"
          source="selectors"
          optionsOf={optionsOf}
          onPick={(item) => setItems([...items, item])}
        >
          <Chips items={items} onRemove={(removed) => setItems(items.filter(({ value }) => value !== removed))} />
        </Picker>
        <Input
          label="Page that the link opens"
          hint="It must have the tag. Leave it empty for the home page."
          placeholder="/"
          value={page}
          onChange={setPage}
        />
        {error && <Notice tone="error">{error.message}</Notice>}
        <DialogButtons onCancel={onClose}>
          <button type="submit" class="primary" disabled={busy}>
            Make the link
          </button>
        </DialogButtons>
      </Form>
    </Dialog>
  );
}

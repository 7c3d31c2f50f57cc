import { useState } from "preact/hooks";
import { CATEGORY_PREFIX, type CategoryEntry, categoryId } from "../../core/content.js";
import { linkedId } from "../../network/expand-selectors.js";
import { Input } from "../components/form.js";
import { SelectorList } from "./choosers.js";
import { EditForm } from "./edit-form.js";
import type { FormControls } from "./proposal.js";

interface CategoryFormProps extends FormControls {
  /** Without an id, the category is new. */
  entry: Partial<CategoryEntry>;
  /** The name that it has now, which its entry need not state. */
  title?: string;
  titles: Record<string, string>;
}

export function CategoryForm({ entry: original, title: current = "", titles, ...controls }: CategoryFormProps) {
  const [entry, setEntry] = useState(original);
  const [name, setName] = useState(current);
  const change = (fields: Partial<CategoryEntry>) => setEntry({ ...entry, ...fields });
  const title = name.trim();
  // A slash in an id would make a parent.
  const id = original.id ?? categoryId(title.replaceAll("/", " "));
  const category = { id, ...entry, title: title === current ? entry.title : title };
  const unlessEmpty = <Item,>(items: Item[]) => (items.length > 0 ? items : undefined);

  /** A parent that stays keeps the length that the file gives it. */
  function setParents(selectors: string[]) {
    const ids = selectors.map((selector) => selector.slice(CATEGORY_PREFIX.length));
    change({ parents: unlessEmpty(ids.map((each) => entry.parents?.find((link) => linkedId(link) === each) ?? each)) });
  }

  return (
    <EditForm
      edit={title ? { type: "setCategory", category, isNew: !original.id } : "Give the category a name."}
      {...controls}
    >
      <Input
        label="Name"
        hint="Readers see it in reasons, such as “More in …”."
        required
        value={name}
        onChange={setName}
      />
      <SelectorList
        label="Pages"
        hint={original.id ? "Besides the pages that name this category themselves." : undefined}
        titles={titles}
        selectors={entry.match ?? []}
        onChange={(selectors) => change({ match: unlessEmpty(selectors) })}
      />
      <SelectorList
        label="Parents"
        hint={id.includes("/") ? `Besides ${id.slice(0, id.lastIndexOf("/"))}, which its id gives it.` : undefined}
        onlyCategories
        titles={titles}
        selectors={(entry.parents ?? []).map((link) => CATEGORY_PREFIX + linkedId(link))}
        onChange={setParents}
      />
      <Input
        label="Its own page"
        hint="Optional. With it, a box that asks for topics can link to the category."
        placeholder="/topics/energy/"
        value={entry.url ?? ""}
        onChange={(url) => change({ url: url.trim() || undefined })}
      />
    </EditForm>
  );
}

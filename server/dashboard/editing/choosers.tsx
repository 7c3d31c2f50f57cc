import { useState } from "preact/hooks";
import { CATEGORY_PREFIX, type Selector } from "../../core/content.js";
import { counted } from "../../core/words.js";
import type { CategoryMatch, CategoryName, SelectorMatches } from "../../http/dashboard/replies.js";
import { Chips } from "../components/chips.js";
import { type Option, Picker } from "../components/picker.js";
import { readable } from "../frame/format.js";
import { selectorOf } from "./selector.js";

function categoryOption({ id, title, pages }: CategoryMatch): Option {
  return { value: id, title, detail: `Category ${id}, ${counted(pages, "page")}` };
}

export function CategoryPicker(props: { label: string; chosen?: string; onPick(category: CategoryName): void }) {
  return (
    <Picker<CategoryMatch[]>
      {...props}
      source="categories"
      placeholder="Search the categories"
      optionsOf={(categories) => categories.map(categoryOption)}
      onPick={({ value, title }) => props.onPick({ id: value, title })}
    />
  );
}

interface ListProps {
  label: string;
  hint?: string;
  selectors: Selector[];
  /** What to call the selectors that were there from the start. */
  titles: Record<string, string>;
  onChange(selectors: Selector[]): void;
  onlyCategories?: boolean;
}

/** Gathers pages, categories and path patterns. */
export function SelectorList({ label, hint, selectors, titles, onChange, onlyCategories }: ListProps) {
  const [known, setKnown] = useState(titles);
  const isAddress = (typed: string) => !onlyCategories && /^(\/|\*|https?:\/\/)/.test(typed);

  function optionsOf({ pages, categories }: SelectorMatches, typed: string): Option[] {
    const found = [
      ...categories.map((each) => ({ ...categoryOption(each), value: CATEGORY_PREFIX + each.id })),
      ...pages.map((page) => ({ value: selectorOf(page), title: page.title, detail: readable(page.path) })),
    ].filter(({ value }) => !selectors.includes(value));
    if (!isAddress(typed)) return found;
    if (typed.includes("*")) return [{ value: typed, title: typed, detail: "Every address that fits this pattern" }];
    const isPage = pages.some(({ url, path }) => [url, path, readable(path)].includes(typed));
    const below = `${typed.replace(/\/$/, "")}/**`;
    const folder = { value: below, title: below, detail: "Everything in this folder" };
    return isPage ? [...found, folder] : [{ value: typed, title: typed, detail: "This one address" }, folder, ...found];
  }

  function chipOf(selector: Selector) {
    const kind = selector.startsWith(CATEGORY_PREFIX) && !onlyCategories ? "Category" : undefined;
    return { value: selector, title: known[selector] ?? selector, detail: selector, kind };
  }

  function add({ value, title }: Pick<Option, "value" | "title">) {
    setKnown({ ...known, [value]: title });
    onChange([...new Set([...selectors, value])]);
  }

  return (
    <Picker<SelectorMatches | CategoryMatch[]>
      label={label}
      hint={hint}
      placeholder={onlyCategories ? "Add a category" : "Add a page, a category or /path/**"}
      source={onlyCategories ? "categories" : "selectors"}
      optionsOf={(reply, typed) => optionsOf(Array.isArray(reply) ? { pages: [], categories: reply } : reply, typed)}
      onPick={add}
      onLeave={(typed) => isAddress(typed) && add({ value: typed, title: typed })}
    >
      <Chips
        items={selectors.map(chipOf)}
        onRemove={(removed) => onChange(selectors.filter((each) => each !== removed))}
      />
    </Picker>
  );
}

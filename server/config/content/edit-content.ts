import { type CategoryEntry, type Content, categoryId, type Rule } from "../../core/content.js";
import { DesirepathError } from "../../core/errors.js";
import { linkedId } from "../../network/expand-selectors.js";
import { removeValue, setValue } from "./jsonc-edits.js";
import { parseContent } from "./parse-content.js";

export type ContentEdit =
  /** Adds the category, or replaces the entry that has its id. */
  | { type: "setCategory"; category: CategoryEntry }
  /** Parents and jumps that name it go too, unless it `isOnPages` and so lives on without its entry. */
  | { type: "removeCategory"; id: string; isOnPages?: boolean }
  /** Adds the jump or changes its length, at whichever end it is written. */
  | { type: "setJump"; from: string; to: string; length?: number }
  | { type: "removeJump"; from: string; to: string }
  | { type: "addRule"; rule: Rule }
  /** `index` is the rule's place in the file, from 0. */
  | { type: "setRule"; index: number; rule: Rule }
  | { type: "removeRule"; index: number };

/**
 * The text after one edit, with its comments and layout. An empty text stands for a file yet to be written.
 * The edit itself is not judged: pass the result to `parseContent` before saving it.
 */
export function editContent(original: string, wanted: ContentEdit): string {
  const text = original.trim() === "" ? "{}\n" : original;
  const { content, problems } = parseContent(text, { known: "pending" });
  if (!content) {
    const [{ line, message }] = problems.filter(({ severity }) => severity === "error");
    throw new DesirepathError("bad-content", `The content file must be mended at line ${line} first. ${message}`);
  }
  // This drops the keys that a form left undefined.
  const edit: ContentEdit = JSON.parse(JSON.stringify(wanted));
  switch (edit.type) {
    case "setCategory":
      return setValue(text, ["categories", placeOf(content, edit.category.id)], edit.category);
    case "removeCategory": {
      const unlinked = edit.isOnPages ? text : removeLinks(text, content, ["parents", "jumps"], edit.id);
      return removeValue(unlinked, ["categories", placeOf(content, edit.id)]);
    }
    case "setJump":
      return setJump(text, content, edit);
    case "removeJump":
      return removeLinks(
        removeLinks(text, content, ["jumps"], edit.to, edit.from),
        content,
        ["jumps"],
        edit.from,
        edit.to,
      );
    case "addRule":
      return setValue(text, ["rules", content.rules.length], edit.rule);
    case "setRule":
      return setValue(text, ["rules", existingRule(content, edit.index)], edit.rule);
    case "removeRule":
      return removeValue(text, ["rules", existingRule(content, edit.index)]);
  }
}

/** The place of a category's entry, or else the place for a new one. */
function placeOf({ categories }: Content, id: string): number {
  const place = categories.findIndex((category) => categoryId(category.id) === categoryId(id));
  return place === -1 ? categories.length : place;
}

function existingRule({ rules }: Content, index: number): number {
  if (Number.isInteger(index) && rules[index]) return index;
  throw new DesirepathError("no-such-rule", "That rule is no longer in the content file. Reload, and try again.");
}

function setJump(text: string, content: Content, edit: Extract<ContentEdit, { type: "setJump" }>): string {
  const { from, to, length = 1 } = edit;
  const linkTo = (id: string) => (length === 1 ? id : { id, length });
  const written = [
    [from, to],
    [to, from],
  ].flatMap(([start, end]) => {
    const place = placeOf(content, start);
    const index = content.categories[place]?.jumps?.map(linkedId).indexOf(categoryId(end)) ?? -1;
    return index === -1 ? [] : { path: ["categories", place, "jumps", index], end };
  });
  if (written.length > 0) return written.reduce((edited, { path, end }) => setValue(edited, path, linkTo(end)), text);
  const place = placeOf(content, from);
  const entry = content.categories[place] ?? { id: from };
  return setValue(text, ["categories", place], { ...entry, jumps: [...(entry.jumps ?? []), linkTo(to)] });
}

/** Removes the links to `target` from the entry of `owner`, or from every entry. */
function removeLinks(text: string, content: Content, keys: ("parents" | "jumps")[], target: string, owner?: string) {
  let edited = text;
  for (const [place, category] of content.categories.entries()) {
    if (owner !== undefined && categoryId(category.id) !== categoryId(owner)) continue;
    for (const key of keys) {
      const links = category[key] ?? [];
      const kept = links.filter((link) => linkedId(link) !== categoryId(target));
      if (kept.length === links.length) continue;
      const path = ["categories", place, key];
      edited = kept.length > 0 ? setValue(edited, path, kept) : removeValue(edited, path);
    }
  }
  return edited;
}

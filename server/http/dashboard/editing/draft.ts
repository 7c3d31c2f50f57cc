import { isDeepStrictEqual } from "node:util";
import { type ContentEdit, editContent } from "../../../config/content/edit-content.js";
import { parseContent } from "../../../config/content/parse-content.js";
import { type Content, categoryId, NO_CONTENT } from "../../../core/content.js";
import { DesirepathError } from "../../../core/errors.js";
import { moment } from "../../../core/words.js";
import type { Core } from "../../../engine.js";
import type { Model } from "../../../model/model.js";
import type { EditRequest } from "./request.js";
import { knownSiteOf } from "./unmatched.js";
import { EMPTY_TEXT, storedVersion, versionOf } from "./versions.js";
import { createWording } from "./wording.js";

export interface Draft {
  before: Content;
  after: Content;
  text: string;
  note: string;
}

/** The content as an edit would leave it, checked, with nothing saved. */
export async function draftEdit(core: Core, { edit, basedOn }: EditRequest): Promise<Draft> {
  const restored = edit.type === "restore" && edit.version > 0 ? await storedVersion(core, edit.version) : undefined;
  await catchUp(core);
  const { content: before, contentVersion } = core.shared;
  if (basedOn !== versionOf(core)) {
    const theirs = contentVersion ? ` (${contentVersion.note})` : "";
    throw new DesirepathError("edit-conflict", `Someone else saved a change meanwhile${theirs}. Yours is not saved.`);
  }
  refuseRepeat(core, edit);
  const { model } = core.live;
  // Selectors are left to the preview, since this check would match them all in one go.
  const known = model.catalogue.size > 0 ? { ...knownSiteOf(model.catalogue), matcher: () => () => true } : "pending";
  const text =
    edit.type === "restore"
      ? (restored?.text ?? EMPTY_TEXT)
      : editContent(contentVersion?.text ?? EMPTY_TEXT, completed(edit, model));
  // A version that was once in force may come back even if a category that it names has since left the site.
  const previous = edit.type === "restore" ? (parseContent(text, { known: "pending" }).content ?? NO_CONTENT) : before;
  const { content: after, problems } = parseContent(text, { known, previous });
  if (!after) {
    const errors = problems.filter(({ severity }) => severity === "error");
    throw new DesirepathError("bad-content", errors.map(({ message }) => message).join(" "));
  }
  const note =
    edit.type === "restore"
      ? await restoreNote(core, edit.version, restored?.time)
      : createWording(model, core.site, before).edit(edit);
  return { before, after, text, note };
}

/** A category that pages name lives on without its entry, and so do the links to it. */
function completed(edit: ContentEdit, model: Model): ContentEdit {
  if (edit.type !== "removeCategory") return edit;
  return { ...edit, isOnPages: knownSiteOf(model.catalogue).categoryIds.has(categoryId(edit.id)) };
}

function refuseRepeat({ shared: { content }, live }: Core, edit: EditRequest["edit"]): void {
  if (edit.type === "addRule" && content.rules.some((other) => isDeepStrictEqual(other, edit.rule))) {
    throw new DesirepathError("bad-content", "There is such a rule already.");
  }
  if (edit.type !== "setCategory" || !edit.isNew) return;
  const id = categoryId(edit.category.id);
  if (live.model.network.find(id) !== undefined || content.categories.some((other) => categoryId(other.id) === id)) {
    throw new DesirepathError("bad-content", `There is a category "${id}" already. Edit it, or choose another name.`);
  }
}

/** Takes in a file that was saved a moment ago, so that the edit cannot overwrite it. */
async function catchUp({ shared, contentFile }: Core): Promise<void> {
  await shared.sync();
  // A file that cannot be written must not block edits: saving reports it.
  await contentFile?.reconcile().catch(() => {});
  const problem = contentFile?.problem();
  if (problem) throw new DesirepathError("bad-content", `The content file must be mended first. ${problem}`);
}

async function restoreNote({ store }: Core, version: number, time: number | undefined): Promise<string> {
  const [latest, previous] = await store.contents.history(2);
  if (latest && (previous?.seq ?? 0) === version) {
    return latest.note.startsWith("Undo: ") ? latest.note.slice("Undo: ".length) : `Undo: ${latest.note}`;
  }
  if (time === undefined) return "Go back to before the first edit";
  return `Restore the version of ${moment(time)}`;
}

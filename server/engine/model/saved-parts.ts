import type { PartName, SavedPart } from "../../store/models.js";
import type { Store } from "../../store/store.js";

export type Parts = Partial<Record<PartName, SavedPart>>;
type Models = Pick<Store["models"], "list" | "load">;

/** The saved parts that this code can open. */
export async function listParts(models: Models, format: string): Promise<Parts> {
  const usable = (await models.list()).filter((saved) => saved.format === format);
  return Object.fromEntries(usable.map((saved) => [saved.part, saved]));
}

/** Nothing if there is no such part, or if a newer build has replaced it. */
export async function loadPart<Data>(models: Models, saved: SavedPart | undefined): Promise<Data | undefined> {
  return saved && ((await models.load(saved))?.data as Data | undefined);
}

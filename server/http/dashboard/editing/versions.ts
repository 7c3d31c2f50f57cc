import { DesirepathError } from "../../../core/errors.js";
import type { Core } from "../../../engine.js";

/** What version 0, the time before any edit, holds. */
export const EMPTY_TEXT = "{}\n";

export function versionOf({ shared }: Core): number {
  return shared.contentVersion?.seq ?? 0;
}

export async function storedVersion({ store }: Core, version: number) {
  const stored = await store.contents.at(version);
  if (stored?.seq === version) return stored;
  throw new DesirepathError("not-found", `There is no version ${version}. Choose one from the history.`);
}

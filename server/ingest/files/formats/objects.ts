import { matchFields } from "../fields.js";
import { show } from "../problems.js";
import type { ExportKind } from "../rows.js";
import type { Entry, Fields } from "./format.js";

/** Makes rows of JSON values, matching their keys as it would a header's columns. */
export function createObjectReader(
  kind: ExportKind,
  onUnknown: (name: string) => void,
): (entry: Entry<unknown>) => Entry {
  let keys: string[] = [];
  let fields: (string | undefined)[] = [];
  let isPlain = true;

  return (entry) => {
    if (entry.problem !== undefined) return entry;
    const { line, value } = entry;
    if (typeof value !== "object" || value === null || Array.isArray(value)) {
      return { line, problem: `${show(value)} is not a row. Write each row as an object with named fields.` };
    }
    const ownKeys = Object.keys(value);
    if (ownKeys.length !== keys.length || ownKeys.some((key, index) => key !== keys[index])) {
      keys = ownKeys;
      fields = matchFields(kind, keys);
      isPlain = keys.every((key, index) => key === (fields[index] ?? key));
      for (const key of keys.filter((_, index) => !fields[index])) onUnknown(key);
    }
    if (isPlain) return { line, value: value as Fields };
    return { line, value: Object.fromEntries(Object.values(value).map((each, index) => [fields[index] ?? "", each])) };
  };
}

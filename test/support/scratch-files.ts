import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";

type Contents = string | Uint8Array;

/** A folder that lasts until the run ends. Its name starts with a dot, as a user's may, which file servers refuse. */
export function newFolder(files: Record<string, Contents> = {}): string {
  const folder = mkdtempSync(join(inject("scratch"), ".folder-"));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return folder;
}

/** Gives a function that writes files into one new folder, and returns their paths. */
export function scratchFiles() {
  const folder = newFolder();
  return (name: string, contents: Contents) => {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
  };
}

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** Gives a function that writes a file into a folder that lasts as long as the suite, and returns its path. */
export function scratchFiles() {
  const folder = mkdtempSync(join(tmpdir(), "desirepath-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (name: string, contents: string | Uint8Array) => {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
  };
}

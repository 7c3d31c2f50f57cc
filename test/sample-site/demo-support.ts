import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { type Demo, type DemoOptions, startDemo } from "../../sample-site/demo.js";
import { TOKEN } from "../support/engine.js";

/** Gives a maker of folders that are removed after the file's tests. */
export function temporaryFolders() {
  const root = mkdtempSync(join(tmpdir(), "desirepath-demo-"));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return (files: Record<string, string | Buffer> = {}) => {
    const folder = mkdtempSync(join(root, ".folder-"));
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    return folder;
  };
}

export function jsonLines(rows: object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

export function start(options: Partial<DemoOptions> & { data: string }): Promise<Demo> {
  return startDemo({ port: 0, token: TOKEN, log() {}, ...options });
}

import { renameSync, rmSync, writeFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { watchContentFile } from "../../../server/config/content/watch-content-file.js";
import { scratchFiles } from "../../support/scratch-files.js";

const write = scratchFiles();

it("follows a file that is written in place, replaced, deleted and made again", async () => {
  const path = write("content.jsonc", "first");
  const texts: (string | undefined)[] = [];
  onTestFinished(watchContentFile(path, (text) => texts.push(text)));
  const changes = [
    () => writeFileSync(path, "in place"),
    () => renameSync(write("draft", "replaced"), path),
    () => rmSync(path),
    () => writeFileSync(path, "again"),
  ];
  for (const [index, change] of changes.entries()) {
    await expect.poll(() => texts.length).toBe(index + 1);
    change();
  }
  await expect.poll(() => texts).toEqual(["first", "in place", "replaced", undefined, "again"]);
});

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { scratchFiles } from "../support/scratch-files.js";

const write = scratchFiles();
const pages = write(
  "pages.csv",
  "url;title;categories;published\nhttps://example.org/moon;Moon;Science/Space;01/02/2024\n",
);
const data = join(dirname(pages), "data");
const nowhere = join(dirname(pages), "nowhere");

beforeAll(async () => {
  expect(await cli(["import", "pages", pages, "--date-order", "dmy", "--data", data])).toMatchObject({ code: 0 });
});

it("fails a lone file on a mistyped id, and makes no data folder", async () => {
  const file = write("lone.jsonc", '{"categories": [{"id": "science"},\n{"id": "space", "parents": ["sciense"]}]}');
  const { code, stderr } = await cli(["check", file, "--data", nowhere]);
  expect(code).toBe(1);
  expect(stderr).toContain(`${file}:2:29: error: No category "sciense" is in this file. Did you mean "science"?`);
  expect(existsSync(nowhere)).toBe(false);
});

it("tries ids and selectors on the stored pages, and fails on a warning only if strict", async () => {
  const file = write("rules.jsonc", '{"rules": [{"on": ["category:science"], "pin": ["/mon"]}]}');
  const warning = expect.stringContaining('1:49: warning: "/mon" matches no page. Did you mean "/moon"?');
  expect(await cli(["check", file, "--data", data])).toMatchObject({ code: 0, stdout: warning });
  expect(await cli(["check", file, "--data", data, "--strict"])).toMatchObject({ code: 1, stderr: warning });
});

it("prints a draft that passes the check, or says that there are no pages", async () => {
  const { stdout } = await cli(["draft", "--data", data]);
  expect(stdout).toContain('{ "id": "science/space", "title": "Space" }');
  expect(await cli(["check", write("draft.jsonc", stdout), "--data", data, "--strict"])).toMatchObject({ code: 0 });
  expect(await cli(["draft", "--data", nowhere])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no pages"),
  });
});

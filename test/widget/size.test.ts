import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { packageFile } from "../../server/core/package-files.js";

it("keeps the tracker and the box, with Preact, within 9,000 bytes gzipped", () => {
  expect(gzipSync(readFileSync(packageFile("dist/widget/widget.js"))).length).toBeLessThanOrEqual(9000);
});

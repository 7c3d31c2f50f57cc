import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

/** One folder for all that a run writes, since a suite that fails or is skipped does not tidy up after itself. */
export function setup(project: TestProject) {
  const root = mkdtempSync(join(tmpdir(), "desirepath-tests-"));
  // nginx's workers run as another user.
  chmodSync(root, 0o711);
  project.provide("scratch", root);
  return () => rmSync(root, { recursive: true, force: true });
}

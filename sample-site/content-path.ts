import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const packageRoot = dirname(createRequire(import.meta.url).resolve("desirepath/package.json"));

/** A file or folder in content/, which is read-only in an installed package. */
export function contentPath(...parts: string[]): string {
  return join(packageRoot, "content", ...parts);
}

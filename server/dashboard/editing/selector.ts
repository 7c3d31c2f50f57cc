import type { Selector } from "../../core/content.js";
import type { PageName } from "../../http/dashboard/replies.js";

/** A star in a page's own address must not be read as a wildcard. */
export function selectorOf({ path }: PageName): Selector {
  return path.includes("*") ? path.replace(/[*?[{\\]/g, "\\$&") : path;
}

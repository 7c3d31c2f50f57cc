import { DesirepathError } from "../core/errors.js";
import type { Catalogue } from "../model/catalogue/catalogue.js";
import { runHere } from "./run-here.js";

/** The site's pages without their words, if there are any. */
export async function storedCatalogue(data: string | undefined): Promise<Catalogue | undefined> {
  const { readOutline } = await import("../engine/jobs/outline.js");
  try {
    const catalogue = await runHere({ data }, ({ store }) => readOutline(store), { needsData: true });
    return catalogue.size > 0 ? catalogue : undefined;
  } catch (error) {
    if (error instanceof DesirepathError && error.code === "no-data") return undefined;
    throw error;
  }
}

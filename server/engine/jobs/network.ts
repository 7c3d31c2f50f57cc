import type { Content } from "../../core/content.js";
import { DesirepathError } from "../../core/errors.js";
import { type CatalogueData, openCatalogue } from "../../model/catalogue/catalogue.js";
import { buildNetwork } from "../../network/build-network.js";
import type { SavedPart } from "../../store/models.js";
import { loadPart } from "../model/saved-parts.js";
import type { JobContext } from "./jobs.js";

/** The network as it would be under content that is not saved yet. */
export async function draftNetwork({ store, config }: JobContext, order: { catalogue: SavedPart; content: Content }) {
  const loaded = await loadPart<CatalogueData>(store.models, order.catalogue);
  if (!loaded) throw new DesirepathError("overloaded", "The site's pages changed just now. Try again.");
  return buildNetwork(openCatalogue(loaded), order.content, config.argo.horizon);
}

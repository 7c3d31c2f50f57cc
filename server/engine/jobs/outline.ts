import type { Page } from "../../core/page.js";
import { buildCatalogue } from "../../model/catalogue/build-catalogue.js";
import { type Catalogue, openCatalogue } from "../../model/catalogue/catalogue.js";
import type { Store } from "../../store/store.js";

/** The catalogue without its words, for work on rules and categories: indexing them is most of its cost. */
export async function readOutline(store: Store): Promise<Catalogue> {
  async function* withoutWords(): AsyncGenerator<Page> {
    for await (const page of store.pages.all()) yield { ...page, title: "", text: "" };
  }
  return openCatalogue(await buildCatalogue(withoutWords()));
}

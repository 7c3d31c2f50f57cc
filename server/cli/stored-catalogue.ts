import { DesirepathError } from "../core/errors.js";
import type { Page } from "../core/page.js";
import type { Catalogue } from "../model/catalogue/catalogue.js";
import { runHere } from "./run-here.js";

/** The site's pages, if there are any. Their text is left out, as indexing it is most of a catalogue's cost. */
export async function storedCatalogue(data: string | undefined): Promise<Catalogue | undefined> {
  async function build(pages: AsyncIterable<Page>): Promise<Catalogue> {
    const { buildCatalogue } = await import("../model/catalogue/build-catalogue.js");
    const { openCatalogue } = await import("../model/catalogue/catalogue.js");
    return openCatalogue(await buildCatalogue(withoutWords(pages)));
  }
  try {
    const catalogue = await runHere({ data }, ({ store }) => build(store.pages.all()), { needsData: true });
    return catalogue.size > 0 ? catalogue : undefined;
  } catch (error) {
    if (error instanceof DesirepathError && error.code === "no-data") return undefined;
    throw error;
  }
}

async function* withoutWords(pages: AsyncIterable<Page>): AsyncGenerator<Page> {
  for await (const page of pages) yield { ...page, title: "", text: "" };
}

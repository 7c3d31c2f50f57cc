import { buildCatalogue } from "../../../server/model/catalogue/build-catalogue.js";
import { openCatalogue } from "../../../server/model/catalogue/catalogue.js";

/** A catalogue from paths, each with its categories and the paths that it links to. */
export async function catalogueOf(site: Record<string, { categories?: string[]; links?: string[]; status?: any }>) {
  const pages = Object.entries(site).map(([path, { categories = [], links = [], status = "eligible" }], id) => ({
    id,
    url: `https://example.org${path}`,
    title: path,
    text: "",
    categories,
    links: links.map((link) => `https://example.org${link}`),
    facets: {},
    status,
    imported: true,
    firstSeen: 0,
  }));
  return openCatalogue(await buildCatalogue(pages));
}

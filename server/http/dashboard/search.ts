import { oncePer } from "../../core/once.js";
import type { PageId } from "../../core/page.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";
import type { Model } from "../../model/model.js";
import type { Network } from "../../network/network.js";
import { decodePath } from "../../network/path-index.js";
import { firstAllowed } from "../../recommend/shortlist.js";
import { busiestPages } from "./pages.js";
import { inSlices } from "./slices.js";

const ORIGIN = /^https?:\/\/[^/]*/;

/** The pages whose title or path holds every word, the best matches first, and among those the most read. */
export async function searchPages(model: Model, query: string, limit: number): Promise<PageId[]> {
  const pages = await busiestPages(model);
  if (query.trim() === "") return firstAllowed(pages, limit, model.catalogue.isEligible);
  return bestMatches(await pageIndex(model.catalogue), pages, query.trim().replace(ORIGIN, ""), limit);
}

export async function searchCategories(network: Network, order: Int32Array, query: string, limit: number) {
  return bestMatches(await categoryIndex(network), order, query, limit);
}

const pageIndex = oncePer((catalogue: Catalogue) => {
  const pathOf = (page: PageId) => decodePath(catalogue.url(page).replace(ORIGIN, ""));
  return foldedLines(catalogue.size, (page) => `${catalogue.title(page)}\n${pathOf(page)}`);
});

const categoryIndex = oncePer((network: Network) =>
  foldedLines(network.categoryCount, (category) => `${network.title(category)}\n${network.id(category)}`),
);

async function foldedLines(count: number, lineOf: (index: number) => string): Promise<string[]> {
  const lines: string[] = [];
  await inSlices(count, (index) => lines.push(fold(lineOf(index))));
  return lines;
}

async function bestMatches(lines: string[], order: Int32Array, query: string, limit: number): Promise<number[]> {
  const phrase = fold(query.trim());
  const words = phrase.split(/\s+/);
  const wholeTitle = `${phrase}\n`;
  const [exact, leading, others]: number[][] = [[], [], []];
  await inSlices(order.length, (place) => {
    const line = lines[order[place]];
    if (!words.every((word) => line.includes(word))) return;
    const matches = line.startsWith(wholeTitle) ? exact : line.startsWith(phrase) ? leading : others;
    if (matches.length < limit) matches.push(order[place]);
  });
  return [...exact, ...leading, ...others].slice(0, limit);
}

/** Neither case nor accents count. */
function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

import type { PageId } from "../../core/page.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";
import type { Model } from "../../model/model.js";
import type { Network } from "../../network/network.js";
import { decodePath } from "../../network/path-index.js";
import { firstAllowed } from "../../recommend/shortlist.js";
import { busiestPages } from "./pages.js";
import { inSlices } from "./slices.js";

const ORIGIN = /^https?:\/\/[^/]*/;
const indexes = new WeakMap<object, Promise<string[]>>();

/** The pages whose title or path holds every word, the best matches first, and among those the most read. */
export async function searchPages(model: Model, query: string, limit: number): Promise<PageId[]> {
  const pages = await busiestPages(model);
  if (query.trim() === "") return firstAllowed(pages, limit, model.catalogue.isEligible);
  return bestMatches(await pageIndex(model.catalogue), pages, query.trim().replace(ORIGIN, ""), limit);
}

export async function searchCategories(network: Network, order: Int32Array, query: string, limit: number) {
  const lines = await indexOf(network, network.categoryCount, (each) => `${network.title(each)}\n${network.id(each)}`);
  return bestMatches(lines, order, query, limit);
}

function pageIndex(catalogue: Catalogue): Promise<string[]> {
  const pathOf = (page: PageId) => decodePath(catalogue.url(page).replace(ORIGIN, ""));
  return indexOf(catalogue, catalogue.size, (page) => `${catalogue.title(page)}\n${pathOf(page)}`);
}

function indexOf(part: object, count: number, lineOf: (index: number) => string): Promise<string[]> {
  const lines: string[] = [];
  const index = indexes.get(part) ?? inSlices(count, (each) => lines.push(fold(lineOf(each)))).then(() => lines);
  indexes.set(part, index);
  return index;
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

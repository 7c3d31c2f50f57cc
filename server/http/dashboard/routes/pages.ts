import type { Request, Router } from "express";
import { z } from "zod";
import { LIMITS } from "../../../core/limits.js";
import type { Core } from "../../../engine.js";
import { sendJson } from "../../exchange.js";
import { categorySizes } from "../map/sizes.js";
import { nameOf } from "../pages.js";
import { queryOf } from "../query.js";
import type { CategoryMatch, PageName, SelectorMatches } from "../replies.js";
import { searchCategories, searchPages } from "../search.js";

const MATCHES = 8;
const CATEGORIES_AMONG_PAGES = 3;
const searchQuery = z.object({ q: z.string().trim().max(LIMITS.urlLength).default("") });

/** What the pickers ask as an editor types. */
export function pageRoutes(router: Router, { live, site }: Core): void {
  async function pagesFor(request: Request, limit: number): Promise<PageName[]> {
    const { q } = queryOf(request, searchQuery);
    const { model } = live;
    const pages = new Set([site.find(q) ?? [], await searchPages(model, q, limit)].flat());
    return [...pages].slice(0, limit).map((page) => nameOf(model.catalogue, page));
  }

  async function categoriesFor(request: Request, limit: number): Promise<CategoryMatch[]> {
    const { model } = live;
    const { network } = model;
    const { sizes, largestFirst } = await categorySizes(model);
    const found = await searchCategories(network, largestFirst, queryOf(request, searchQuery).q, limit);
    return found.map((each) => ({ id: network.id(each), title: network.title(each), pages: sizes[each] }));
  }

  router.get("/pages", async (request, response) => sendJson(response, await pagesFor(request, MATCHES)));
  router.get("/categories", async (request, response) => sendJson(response, await categoriesFor(request, MATCHES)));
  router.get("/selectors", async (request, response) => {
    const categories = await categoriesFor(request, CATEGORIES_AMONG_PAGES);
    const pages = await pagesFor(request, MATCHES - categories.length);
    sendJson(response, { pages, categories } satisfies SelectorMatches);
  });
}

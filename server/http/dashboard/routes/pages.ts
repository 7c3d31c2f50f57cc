import type { Router } from "express";
import { z } from "zod";
import { LIMITS } from "../../../core/limits.js";
import type { Core } from "../../../engine.js";
import { sendJson } from "../../exchange.js";
import { nameOf } from "../pages.js";
import { queryOf } from "../query.js";
import { searchPages } from "../search.js";

const MATCHES = 8;
const searchQuery = z.object({ q: z.string().max(LIMITS.urlLength).default("") });

export function pageRoutes(router: Router, { live, site }: Core): void {
  router.get("/pages", async (request, response) => {
    const { q } = queryOf(request, searchQuery);
    const { model } = live;
    const addressed = site.find(q.trim());
    const pages = new Set([...(addressed === undefined ? [] : [addressed]), ...(await searchPages(model, q, MATCHES))]);
    sendJson(
      response,
      [...pages].map((page) => nameOf(model.catalogue, page)),
    );
  });
}

import type { Router } from "express";
import { z } from "zod";
import { LIMITS } from "../../../core/limits.js";
import { parseWebUrl } from "../../../core/url.js";
import type { Core } from "../../../engine.js";
import { explain } from "../../../recommend/explain.js";
import { bodyOf, sendJson } from "../../exchange.js";
import { visitorName } from "../../schemas.js";
import { versionOf } from "../editing/versions.js";
import { createWording } from "../editing/wording.js";
import { ownersQuery } from "../owners-query.js";
import { nameOf } from "../pages.js";
import type { PageName, WhyReply } from "../replies.js";
import { requireOwner } from "../session.js";

const address = z.string().min(1).max(LIMITS.urlLength);
const whyRequest = z.object({
  url: address,
  other: address.optional(),
  from: address.optional(),
  algorithm: z.string().optional(),
  visitor: visitorName.optional(),
  limit: z.coerce.number().int().min(1).max(LIMITS.boxItems).optional(),
});

export function whyRoutes(router: Router, core: Core): void {
  const { live, site, boxes, shared } = core;

  function pageAt(path: string): PageName {
    const page = site.find(path);
    if (page !== undefined) return nameOf(live.model.catalogue, page);
    return { url: parseWebUrl(path, site.origins()[0])?.href ?? path, title: path, path };
  }

  // A POST, so that a visitor's name stays out of access logs.
  router.post("/why", (request, response) => {
    const body = bodyOf(request, whyRequest);
    const { algorithm, visitor, limit } = body;
    if (visitor !== undefined) requireOwner(request);
    const { model } = live;
    const page = pageAt(body.url);
    const [from, otherPage] = [body.from, body.other].map((url) => (url === undefined ? undefined : pageAt(url)));
    const query = ownersQuery(core, { url: page.url, trail: from && [from.url], algorithm, visitor, limit });
    const explanation = explain(boxes.recommender, model, boxes.rules(), query, otherPage?.url);
    const { items, other, hiddenBy } = explanation;
    const wording = createWording(model, site, shared.content);
    const cited = [...items, ...(other ? [other] : [])].flatMap(({ rules }) => rules.map(({ rule }) => rule));
    if (hiddenBy !== undefined) cited.push(hiddenBy);
    sendJson(response, {
      ...explanation,
      // A picture imported from disk would give away its path.
      items: items.map((item) => ({ ...item, image: undefined })),
      version: versionOf(core),
      page,
      isKnown: query.page !== undefined,
      categories: Array.from(model.network.categoriesOf(query.page ?? -1), (each) =>
        wording.category(model.network.id(each)),
      ),
      from,
      otherPage,
      pages: items.map((item) => nameOf(model.catalogue, item.page)),
      rules: Object.fromEntries(cited.map((index) => [index, wording.rule(shared.content.rules[index])])),
    } satisfies WhyReply);
  });
}

import type { RequestHandler, Router } from "express";
import { LIMITS } from "../../core/limits.js";
import { describeHistory } from "../../engine/readers/history.js";
import { recordVisits } from "../../engine/readers/owner-visits.js";
import type { Core } from "../../engine.js";
import { bodyOf, readBody, sendJson } from "../exchange.js";
import type { Identity } from "../identity.js";
import { rankRequest, visitorRequest, visitsRequest } from "../schemas.js";

export function ownerRoutes(router: Router, core: Core, identity: Identity): void {
  const read = readBody(LIMITS.ownerBodyBytes);
  // The token comes first, so that nobody else can make us read a large body.
  const body: RequestHandler = (request, response, next) => {
    identity.requireOwner(request);
    read(request, response, next);
  };

  router.post("/api/visits", body, async (request, response) => {
    sendJson(response, await recordVisits(core, bodyOf(request, visitsRequest)));
  });

  router.post("/api/rank", body, (request, response) => {
    const { visitor, urls, algorithm } = bodyOf(request, rankRequest);
    const { taste } = core.live.model;
    const pages = urls.map((url) => core.site.find(url) ?? -1);
    const ratings = taste.predict(visitor, pages, algorithm);
    const items = urls.map((url, index) => ({ url, rating: ratings[index] }));
    sendJson(response, { items: items.sort((a, b) => b.rating - a.rating) });
  });

  router.post("/api/history", body, async (request, response) => {
    const { visitor } = bodyOf(request, visitorRequest);
    sendJson(response, describeHistory(await core.store.visitors.read([visitor]), core.live.model.catalogue));
  });

  router.post("/api/erase", body, async (request, response) => {
    await core.erase(bodyOf(request, visitorRequest).visitor);
    response.status(204).end();
  });
}

import type { Router } from "express";
import { describeHistory } from "../../../engine/readers/history.js";
import type { Core } from "../../../engine.js";
import { bodyOf, sendJson } from "../../exchange.js";
import { visitorRequest } from "../../schemas.js";
import { requireOwner } from "../session.js";

export function visitorRoutes(router: Router, core: Core): void {
  router.post("/visitors/history", async (request, response) => {
    requireOwner(request);
    const { visitor } = bodyOf(request, visitorRequest);
    sendJson(response, describeHistory(await core.reports.visitors.read([visitor]), core.live.model.catalogue));
  });

  router.post("/visitors/erase", async (request, response) => {
    requireOwner(request);
    await core.erase(bodyOf(request, visitorRequest).visitor);
    sendJson(response, {});
  });
}

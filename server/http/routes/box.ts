import type { Router } from "express";
import { boxLabels } from "../../core/labels.js";
import { LIMITS } from "../../core/limits.js";
import type { Core } from "../../engine.js";
import type { BoxReply } from "../../protocol.js";
import { bodyOf, readBody, sendJson } from "../exchange.js";
import type { Identity } from "../identity.js";
import { boxRequest } from "../schemas.js";
import { withServedImages } from "./images.js";

export function boxRoutes(router: Router, { boxes, site, live }: Core, identity: Identity): void {
  router.post("/recommendations", readBody(LIMITS.publicBodyBytes), async (request, response) => {
    const body = bodyOf(request, boxRequest);
    const forOwner = identity.isOwner(request);
    if (!forOwner && (body.visitor ?? body.algorithm) !== undefined)
      identity.requireOwner(request, "Naming a visitor or an algorithm");
    const visitor = forOwner ? body.visitor : await identity.visitorOf(request, body);
    const items = boxes.recommend(Object.assign(body, { visitor, forOwner, inVisit: body.view !== undefined }));
    const reply: BoxReply = { items: withServedImages(items, request.baseUrl) };
    if (body.consent) reply.personal = visitor !== undefined;
    if (body.language !== undefined) {
      reply.labels = boxLabels(body.language || (live.model.catalogue.language(site.find(body.url) ?? -1) ?? ""));
    }
    sendJson(response, reply);
  });
}

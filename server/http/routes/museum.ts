import type { Request, Router } from "express";
import { DesirepathError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { Core } from "../../engine.js";
import type { Credentials, RatingReply } from "../../protocol.js";
import { corridorsOf, predictInterest, walkCorridor } from "../../recommend/corridors.js";
import { bodyOf, readBody, sendJson } from "../exchange.js";
import type { Identity } from "../identity.js";
import { corridorRequest, interestRequest, ratingRequest } from "../schemas.js";
import { withServedImages } from "./images.js";

const CORRIDOR_PAGE = 24;

/** Ratings, and the corridors and highlights that they order. */
export function museumRoutes(router: Router, { live, site, boxes, recorder }: Core, identity: Identity): void {
  const body = readBody(LIMITS.publicBodyBytes);

  async function standpoint(request: Request, sent: Credentials & { url: string }) {
    const visitor = await identity.visitorOf(request, sent);
    return { url: sent.url, page: site.find(sent.url), visitor, now: Date.now() };
  }

  router.post("/rating", body, async (request, response) => {
    const sent = bodyOf(request, ratingRequest);
    const { visitor, ...reader } = await identity.readerOf(request, sent);
    if (sent.rating !== undefined) {
      if (!visitor)
        throw new DesirepathError("forbidden", "A rating is kept under the reader's id. Ask /consent for one first.");
      const dropped = await recorder.rate(sent.url, sent.rating, { ...reader, visitor });
      if (dropped) throw new DesirepathError("forbidden", `The rating was not recorded: ${dropped}.`);
    }
    const page = site.find(sent.url);
    const { model } = live;
    sendJson(response, {
      rating: visitor && page !== undefined ? model.taste.ratingOf(visitor, page) : undefined,
      corridors: page === undefined ? [] : corridorsOf(model, page),
    } satisfies RatingReply);
  });

  router.post("/corridor", body, async (request, response) => {
    const sent = bodyOf(request, corridorRequest);
    const { corridor, cursor, limit = CORRIDOR_PAGE } = sent;
    const query = { ...(await standpoint(request, sent)), corridor, cursor, limit };
    const reply = walkCorridor(live.model, boxes.rules(), query);
    sendJson(response, { ...reply, items: withServedImages(reply.items, request.baseUrl) });
  });

  router.post("/interest", body, async (request, response) => {
    const sent = bodyOf(request, interestRequest);
    const query = { ...(await standpoint(request, sent)), links: sent.links };
    sendJson(response, predictInterest(live.model, boxes.rules(), query));
  });
}

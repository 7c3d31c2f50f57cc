import type { Router } from "express";
import { LIMITS } from "../../core/limits.js";
import { describeHistory } from "../../engine/readers/history.js";
import type { Core } from "../../engine.js";
import type { ConsentReply } from "../../protocol.js";
import { bodyOf, readBody, sendJson } from "../exchange.js";
import type { Identity } from "../identity.js";
import { consentRequest, credentials, eventsRequest } from "../schemas.js";

/** What a reader's browser tells us, and the reader's say over it. */
export function readerRoutes(router: Router, core: Core, identity: Identity): void {
  const body = readBody(LIMITS.publicBodyBytes);

  router.post("/events", body, async (request, response) => {
    const sent = bodyOf(request, eventsRequest);
    const dropped = await core.recorder.record(sent.events, await identity.readerOf(request, sent));
    if (Object.keys(dropped).length > 0) sendJson(response, { dropped }, 202);
    else response.status(204).end();
  });

  router.post("/consent", body, async (request, response) => {
    const sent = bodyOf(request, consentRequest);
    const personal = sent.consent && identity.mayBeKnown(request);
    if (!sent.consent) {
      for (const name of await identity.namesOf(request, sent)) await core.erase(name);
      identity.revoke(request, response);
    }
    const token = personal ? identity.issue(request, response, sent) : undefined;
    sendJson(response, { personal, token } satisfies ConsentReply);
  });

  router.post("/history", body, async (request, response) => {
    const names = await identity.namesOf(request, bodyOf(request, credentials));
    await core.queue.drain();
    sendJson(response, describeHistory(await core.store.visitors.read(names), core.live.model.catalogue));
  });

  router.post("/erase", body, async (request, response) => {
    for (const name of await identity.namesOf(request, bodyOf(request, credentials))) await core.erase(name);
    response.status(204).end();
  });
}

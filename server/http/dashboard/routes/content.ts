import type { Router } from "express";
import { z } from "zod";
import { messageOf } from "../../../core/errors.js";
import type { Core } from "../../../engine.js";
import { bodyOf, sendJson } from "../../exchange.js";
import { draftEdit } from "../editing/draft.js";
import { previewEdit } from "../editing/preview.js";
import { editRequest } from "../editing/request.js";
import { hasEnded, selectorsOf } from "../editing/rules.js";
import { unmatchedAmong } from "../editing/unmatched.js";
import { EMPTY_TEXT, storedVersion, versionOf } from "../editing/versions.js";
import { createWording } from "../editing/wording.js";
import { queryOf } from "../query.js";
import type { RulesReply, Saved, VersionsReply } from "../replies.js";
import { roleOf } from "../session.js";
import { inSlices } from "../slices.js";

const VERSIONS = 25;
const whole = z.coerce.number().int().min(0);
const historyQuery = z.object({ offset: whole.default(0) });
const versionQuery = z.object({ version: whole });

export function contentRoutes(router: Router, core: Core): void {
  const { store, shared, live, site, contentFile } = core;

  router.get("/rules", async (_request, response) => {
    const { content } = shared;
    const wording = createWording(live.model, site, content);
    const version = versionOf(core);
    const lacking = new Set(await unmatchedAmong(live.model.catalogue, content, content.rules.flatMap(selectorsOf)));
    const reply: RulesReply = { version, rules: [], titles: {} };
    await inSlices(content.rules.length, (index) => {
      const rule = content.rules[index];
      const unmatched = selectorsOf(rule).filter((selector) => lacking.has(selector));
      reply.rules.push({ rule, sentence: wording.rule(rule), hasEnded: hasEnded(rule), unmatched });
      Object.assign(reply.titles, wording.titles(selectorsOf(rule)));
    });
    sendJson(response, reply);
  });

  router.post("/content/preview", async (request, response) => {
    const order = bodyOf(request, editRequest);
    sendJson(response, await previewEdit(core, await draftEdit(core, order), order));
  });

  router.post("/content", async (request, response) => {
    const order = bodyOf(request, editRequest);
    const { text, note } = await draftEdit(core, order);
    const { seq } = await store.contents.save({ text, note, author: roleOf(request) }, order.basedOn);
    await shared.sync();
    const unwritten = await contentFile?.reconcile().then(contentFile.problem, messageOf);
    sendJson(response, { version: seq, note, unwritten } satisfies Saved);
  });

  router.get("/content/history", async (request, response) => {
    const { offset } = queryOf(request, historyQuery);
    const stored = await store.contents.history(VERSIONS + 1, offset);
    const versions = stored.slice(0, VERSIONS).map(({ seq, time, author, note }, place) => {
      const previous = stored[place + 1]?.seq ?? (author === "file" ? undefined : 0);
      return { version: seq, previous, time, author, note };
    });
    const version = offset === 0 ? (stored[0]?.seq ?? 0) : versionOf(core);
    sendJson(response, { version, versions, hasOlder: stored.length > VERSIONS } satisfies VersionsReply);
  });

  router.get("/content/change", async (request, response) => {
    const { seq, text } = await storedVersion(core, queryOf(request, versionQuery).version);
    sendJson(response, { before: (await store.contents.at(seq - 1))?.text ?? "", after: text });
  });

  router.get("/content/file", async (request, response) => {
    const { version } = queryOf(request, versionQuery.partial());
    const stored = version ? await storedVersion(core, version) : await store.contents.latest();
    response
      .attachment("desirepath.jsonc")
      .type("text")
      .end(stored?.text ?? EMPTY_TEXT);
  });
}

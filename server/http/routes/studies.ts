import type { Router } from "express";
import { z } from "zod";
import { DesirepathError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { html } from "../../core/markup.js";
import { shuffle } from "../../core/random.js";
import { STUDY_ITEMS, studyLink } from "../../core/study.js";
import { parseWebUrl } from "../../core/url.js";
import { describeItems } from "../../engine/studies.js";
import type { Core } from "../../engine.js";
import type { StudyItem, StudyReply } from "../../protocol.js";
import { bodyOf, readBody, sendJson } from "../exchange.js";
import type { Identity } from "../identity.js";
import { credentials } from "../schemas.js";
import { withServedImages } from "./images.js";

const studyRequest = credentials.extend({
  study: z.string().max(LIMITS.nameLength),
  order: z.array(z.string()).max(STUDY_ITEMS.most).optional(),
  agreed: z.boolean().optional(),
});

const POLICY =
  "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; " +
  "frame-ancestors 'none'; require-trusted-types-for 'script'; img-src 'self'";

/** What a participant's browser needs. Evaluators make studies in the dashboard or on the command line. */
export function studyRoutes(router: Router, { store, live }: Core, identity: Identity): void {
  async function open(id: string) {
    const study = /^\w+$/.test(id) ? await store.studies.find(id) : undefined;
    const items = study && !study.closed ? describeItems(live.model, study.items) : [];
    // Two pages may have become one since the study was made.
    const distinct = [...new Map(items.map((item) => [item.name, item])).values()];
    return { study, items: distinct.length < STUDY_ITEMS.least ? [] : distinct };
  }

  router.get("/study/:id", async (request, response) => {
    // The script's address is relative, so that a proxy may put any path in front.
    if (request.path.endsWith("/")) return response.redirect(`../${encodeURIComponent(request.params.id)}`);
    const { study, items } = await open(request.params.id);
    const { catalogue } = live.model;
    const language = items.map(({ name }) => catalogue.language(catalogue.find(name) ?? -1)).find(Boolean) ?? "en";
    const imageOrigins = new Set(items.flatMap(({ image = "" }) => parseWebUrl(image)?.origin ?? []));
    response.set({
      "Content-Security-Policy": [POLICY, ...imageOrigins].join(" "),
      "Referrer-Policy": "same-origin",
      "X-Robots-Tag": "noindex",
    });
    const page = html`<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${study?.title ?? "Desirepath"}</title>
<script src="../study.js" defer></script>
<body><main data-study="${study?.id}" data-link="${study && studyLink(study)}"><noscript>This page needs JavaScript.</noscript></main></body>
</html>`;
    response
      .status(study ? 200 : 404)
      .type("html")
      .end(page.source);
  });

  router.post("/study", readBody(LIMITS.publicBodyBytes), async (request, response) => {
    const { study: id, order, agreed, ...sent } = bodyOf(request, studyRequest);
    const { study, items } = await open(id);
    const { visitor, barred } = await identity.readerOf(request, sent);
    if (order && items.length > 0) {
      if (barred) throw new DesirepathError("forbidden", `The order was not recorded: ${barred}.`);
      if (!visitor || !agreed) {
        throw new DesirepathError(
          "forbidden",
          "An order is kept under the reader's id. Ask /consent for one, and send `agreed`.",
        );
      }
      if (!isOrderOf(items, order)) {
        throw new DesirepathError(
          "bad-request",
          "The order must name each of the study's items once. Load the study again.",
        );
      }
      await store.studies.saveAnswer(id, visitor, order);
    }
    const own = visitor && items.length > 0 ? await store.studies.answerOf(id, visitor) : [];
    const answered = own.length > 0 && isOrderOf(items, own);
    // A shuffled start keeps the evaluator's order out of the answers.
    if (answered) items.sort((a, b) => own.indexOf(a.name) - own.indexOf(b.name));
    else shuffle(items, Math.random);
    const { traffic, taste } = live.model;
    const served = withServedImages(
      items.map((item) => ({ ...item, url: item.name })),
      ".",
    );
    sendJson(response, {
      title: study?.title ?? "",
      items: served.map(({ url, ...item }) => item),
      answered,
      hasProfile: visitor !== undefined && (traffic.viewCountOf(visitor) > 0 || taste.hasRated(visitor)),
    } satisfies StudyReply);
  });
}

function isOrderOf(items: readonly StudyItem[], order: readonly string[]): boolean {
  return order.length === items.length && items.every(({ name }) => order.includes(name));
}

import type { Router } from "express";
import { z } from "zod";
import { studyLink } from "../../../core/study.js";
import { describeItems, makeStudy } from "../../../engine/studies.js";
import type { Core } from "../../../engine.js";
import { bodyOf, sendJson } from "../../exchange.js";
import type { StudyRow } from "../replies.js";

const draft = z.object({ title: z.string(), items: z.array(z.string()), page: z.string().trim().optional() });
const closing = z.object({ id: z.string().regex(/^\w+$/), closed: z.boolean() });

export function studyRoutes(router: Router, { store, live }: Core): void {
  router.get("/studies", async (_request, response) => {
    const rows = (await store.studies.list()).map(({ page, ...study }): StudyRow => {
      const items = describeItems(live.model, study.items).map(({ title }) => title);
      return { ...study, items, link: studyLink({ ...study, page }) };
    });
    sendJson(response, rows);
  });

  router.post("/studies", async (request, response) => {
    const study = makeStudy(live.model, bodyOf(request, draft));
    await store.studies.add(study);
    sendJson(response, { id: study.id, link: studyLink(study) });
  });

  router.post("/studies/close", async (request, response) => {
    const { id, closed } = bodyOf(request, closing);
    await store.studies.setClosed(id, closed);
    sendJson(response, {});
  });
}

import type { Request, Router } from "express";
import { z } from "zod";
import { DesirepathError } from "../../../core/errors.js";
import { NO_BOX } from "../../../core/experiment.js";
import { didYouMean } from "../../../core/suggest.js";
import type { Core } from "../../../engine.js";
import { compareArms } from "../../../evaluate/experiments/lift.js";
import { bodyOf, sendJson } from "../../exchange.js";
import { servedAlgorithm } from "../owners-query.js";
import { counterOf } from "../results/counter.js";
import type { ExperimentsReply } from "../results/replies.js";
import { requireOwner } from "../session.js";

const NO_VIEWS = { views: [], onward: [] };
const startRequest = z.object({ control: z.string(), challenger: z.string() });
const stopRequest = z.object({ id: z.string() });
const promoteRequest = stopRequest.extend({ arm: z.enum(["control", "challenger"]) });
const serveRequest = z.object({ algorithm: z.string() });

export function experimentRoutes(router: Router, core: Core): void {
  const { boxes, reports, shared, store } = core;

  function known(algorithm: string): string {
    const names = [...boxes.scorers.keys(), NO_BOX];
    if (names.includes(algorithm)) return algorithm;
    const remedy = didYouMean(algorithm, names, `Choose one of ${names.join(", ")}.`);
    throw new DesirepathError("bad-request", `There is no algorithm "${algorithm}". ${remedy}`);
  }

  /** An owner's change, which holds for this instance's readers by the time that it is answered. */
  function change(path: string, apply: (request: Request) => Promise<void>): void {
    router.post(`/experiments/${path}`, async (request, response) => {
      requireOwner(request);
      await apply(request);
      await shared.sync();
      sendJson(response, {});
    });
  }

  router.get("/experiments", async (_request, response) => {
    const records = await store.experiments.list();
    const oldest = records.at(-1);
    const freshness = oldest ? await counterOf(core).briefly() : "current";
    const arms = oldest && (await reports.reports.arms(oldest.started));
    const experiments = records.map((record) => {
      const [control, challenger] = [0, 1].map((index) => arms?.get(`${record.id}:${index}`) ?? NO_VIEWS);
      return { ...record, ...compareArms(control, challenger) };
    });
    sendJson(response, { freshness, algorithm: servedAlgorithm(core), experiments } satisfies ExperimentsReply);
  });

  change("start", (request) => {
    const { control, challenger } = bodyOf(request, startRequest);
    return store.experiments.start([known(control), known(challenger)]);
  });

  change("stop", (request) => store.experiments.end(bodyOf(request, stopRequest).id));

  change("promote", async (request) => {
    const { id, arm } = bodyOf(request, promoteRequest);
    // An old experiment may name a custom scorer that has since been removed.
    const record = (await store.experiments.list()).find((each) => each.id === id);
    await store.experiments.end(id, record && known(record[arm]));
  });

  change("serve", (request) => store.experiments.serve(known(bodyOf(request, serveRequest).algorithm)));
}

import { pipeline } from "node:stream/promises";
import type { Router } from "express";
import { z } from "zod";
import type { Core } from "../../../engine.js";
import { KEPT_PATHS } from "../../../store/reports/paths.js";
import { sendJson } from "../../exchange.js";
import { queryOf } from "../query.js";
import { counterOf } from "../results/counter.js";
import { CSV_TABLES, csvText } from "../results/csv.js";
import { lookAt } from "../results/look.js";
import type { CsvTable, ResultsReply } from "../results/replies.js";
import { SHOWN_ROWS, summarize } from "../results/summary.js";

const USUAL_RANGE = "30";
const rangeQuery = z.object({ range: z.enum(["1", "7", "30", "90", "365", "all"]).optional() });
const csvQuery = rangeQuery.extend({ table: z.enum(Object.keys(CSV_TABLES) as CsvTable[]) });

/** Open to editors too: nothing here is about one visitor. */
export function resultRoutes(router: Router, core: Core): void {
  router.get("/results", async (request, response) => {
    const asked = queryOf(request, rangeQuery).range;
    const freshness = await counterOf(core).briefly();
    let range = asked ?? USUAL_RANGE;
    let look = await lookAt(core, range, SHOWN_ROWS);
    // A site that has only an old log opens on that, not on an empty month.
    if (!asked && look.report.extent && look.report.days.length === 0) {
      range = "all";
      look = await lookAt(core, range, SHOWN_ROWS);
    }
    const ranker = core.live.model.ranker.report;
    sendJson(response, { freshness, range, ...(await summarize(look)), ranker } satisfies ResultsReply);
  });

  router.get("/results.csv", async (request, response) => {
    const { table, range = USUAL_RANGE } = queryOf(request, csvQuery);
    await counterOf(core).fully();
    const look = await lookAt(core, range, table === "paths" ? KEPT_PATHS : 1);
    response.attachment(`desirepath-${table}.csv`);
    await pipeline(csvText(CSV_TABLES[table](look)), response);
  });
}

import { basename } from "node:path";
import type { Router } from "express";
import { isStale } from "../../../engine/model/staleness.js";
import type { Core } from "../../../engine.js";
import { sendJson } from "../../exchange.js";
import { servedAlgorithm } from "../owners-query.js";
import type { Status } from "../replies.js";
import { roleOf } from "../session.js";

export function statusRoutes(router: Router, core: Core): void {
  const { background, boxes, config, contentFile, live, shared, site } = core;

  router.get("/status", (request, response) => {
    const role = roleOf(request);
    const { catalogue, network } = live.model;
    const status: Status = {
      role,
      origins: site.origins(),
      crawls: config.site.length > 0 && config.crawl !== false,
      pages: catalogue.newest.length,
      categories: network.categoryCount,
      hasViews: live.marks.views > 0,
      algorithm: servedAlgorithm(core),
      algorithms: [...boxes.scorers.keys()],
      stamp: `${shared.contentVersion?.seq} ${live.parts.network?.build} ${live.parts.traffic?.build}`,
      rebuilding: isStale("network", live.parts, live.marks),
      progress: [...background.progress.values()],
      // A database's own words can name its host and user.
      failing: [...background.failing].map(([chore, cause]) => ({
        chore,
        cause: role === "owner" ? cause : "The site's owner can see the cause here.",
      })),
      crawl: shared.settings.crawl,
      contentFile: config.content ? { name: basename(config.content), problem: contentFile?.problem() } : undefined,
    };
    sendJson(response, status);
  });
}

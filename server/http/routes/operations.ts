import type { Router } from "express";
import type { Registry } from "prom-client";
import type { Core } from "../../engine.js";
import { sendJson } from "../exchange.js";
import type { Identity } from "../identity.js";

export function operationRoutes(router: Router, core: Core, identity: Identity, registry: Registry): void {
  router.get("/ready", (_request, response) => {
    const ready = core.builder.isReady() && !core.background.signal.aborted;
    sendJson(response, { ready }, ready ? 200 : 503);
  });

  // Always 200: boxes are served while a chore fails, and a restart would only lose the model in memory.
  router.get("/health", (request, response) => {
    const { failing, progress } = core.background;
    const status = failing.size > 0 ? "degraded" : "ok";
    const details = identity.isOwner(request) && {
      failing: Object.fromEntries(failing),
      progress: [...progress.values()],
    };
    sendJson(response, { status, ...details });
  });

  router.get("/metrics", async (request, response) => {
    identity.requireOwner(request);
    response.setHeader("Content-Type", registry.contentType);
    response.end(await registry.metrics());
  });
}

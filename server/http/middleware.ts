import { type RequestHandler, Router } from "express";
import { DesirepathError } from "../core/errors.js";
import { once } from "../core/once.js";
import { packageFile } from "../core/package-files.js";
import type { Core } from "../engine.js";
import type { AddressOf } from "./addresses.js";
import { assets } from "./assets.js";
import { dashboardRoutes } from "./dashboard/router.js";
import { sendErrors } from "./exchange.js";
import { gate } from "./gate.js";
import { stopHiddenClassesUnder } from "./hidden-classes.js";
import type { Identity } from "./identity.js";
import { createMetrics } from "./metrics.js";
import { boxRoutes } from "./routes/box.js";
import { diagnosisRoutes } from "./routes/diagnosis.js";
import { imageRoutes } from "./routes/images.js";
import { museumRoutes } from "./routes/museum.js";
import { operationRoutes } from "./routes/operations.js";
import { ownerRoutes } from "./routes/owner.js";
import { readerRoutes } from "./routes/reader.js";
import { studyRoutes } from "./routes/studies.js";

export const BASE_PATH = "/desirepath";

const stopHiddenClasses = once(() => stopHiddenClassesUnder(`${BASE_PATH}/`));

export function createMiddleware(core: Core, identity: Identity, addressOf: AddressOf): RequestHandler {
  stopHiddenClasses();
  const { registry, timeRequests } = createMetrics(core);
  const routes = Router();
  routes.use(timeRequests, assets(packageFile("dist/widget"), "public, max-age=3600"), gate(core, identity, addressOf));
  boxRoutes(routes, core, identity);
  readerRoutes(routes, core, identity);
  museumRoutes(routes, core, identity);
  studyRoutes(routes, core, identity);
  imageRoutes(routes, core);
  ownerRoutes(routes, core, identity);
  diagnosisRoutes(routes, core, identity, addressOf);
  operationRoutes(routes, core, identity, registry);
  dashboardRoutes(routes, core);
  routes.use(() => {
    throw new DesirepathError("not-found", "There is no such route, or not with this method. See docs/api.md.");
  });
  routes.use(sendErrors(core.log));

  const mounted = Router().use(BASE_PATH, routes);
  // The host's own requests pay for one comparison, not for a router.
  return (request, response, next) => {
    const { url } = request;
    if (!url.startsWith(`${BASE_PATH}/`) && url !== BASE_PATH) return next();
    mounted(request, response, next);
  };
}

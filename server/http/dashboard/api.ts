import { Router } from "express";
import { LIMITS } from "../../core/limits.js";
import type { Core } from "../../engine.js";
import { readBody } from "../exchange.js";
import { contentRoutes } from "./routes/content.js";
import { experimentRoutes } from "./routes/experiments.js";
import { mapRoutes } from "./routes/map.js";
import { pageRoutes } from "./routes/pages.js";
import { resultRoutes } from "./routes/results.js";
import { statusRoutes } from "./routes/status.js";
import { studyRoutes } from "./routes/studies.js";
import { visitorRoutes } from "./routes/visitors.js";
import { whyRoutes } from "./routes/why.js";
import { requireLogin, sessionRoutes } from "./session.js";

/** Each adds its routes under /desirepath/dashboard/api, where the login is checked and the body read. */
const ROUTES: ((router: Router, core: Core) => void)[] = [
  statusRoutes,
  pageRoutes,
  whyRoutes,
  mapRoutes,
  contentRoutes,
  studyRoutes,
  visitorRoutes,
  resultRoutes,
  experimentRoutes,
];

export function createApi(core: Core): Router {
  const router = Router();
  sessionRoutes(router, core);
  router.use(requireLogin(core), readBody(LIMITS.publicBodyBytes));
  for (const addRoutes of ROUTES) addRoutes(router, core);
  return router;
}

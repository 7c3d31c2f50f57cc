import { type Request, type RequestHandler, Router } from "express";
import { once } from "../../core/once.js";
import { packageFile } from "../../core/package-files.js";
import type { Core } from "../../engine.js";
import { assets } from "../assets.js";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

const ICON = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><rect width='24' height='24' rx='6' fill='#0f766e'/><path d='M6 18c8 0 3-12 12-12' fill='none' stroke='#fff' stroke-width='2.5' stroke-linecap='round'/></svg>`;

// Every address here and in the scripts is relative, so that a mount or a proxy may put any path in front.
const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Desirepath</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<link rel="stylesheet" href="dashboard.css">
<script type="module" src="dashboard.js"></script>
<body><noscript>The dashboard needs JavaScript.</noscript></body>
</html>`;

export function dashboardRoutes(router: Router, core: Core): void {
  // An engine whose dashboard nobody opens does not load its code.
  const api = once(async () => (await import("./api.js")).createApi(core));
  const dashboard = Router()
    .use(assets(packageFile("dist/dashboard"), "no-cache"), confine)
    .get("/", (request, response) => {
      if (endsInSlash(request)) response.type("html").end(PAGE);
      else response.redirect("dashboard/");
    })
    .use("/api", async (request, response, next) => (await api())(request, response, next));
  router.use("/dashboard", dashboard);
  router.get("/", (request, response) => {
    response.redirect(endsInSlash(request) ? "dashboard/" : "desirepath/dashboard/");
  });
}

function endsInSlash({ originalUrl }: Request): boolean {
  return originalUrl.split("?")[0].endsWith("/");
}

/** Replaces whatever the host's own middleware has allowed. */
const confine: RequestHandler = (_request, response, next) => {
  response.removeHeader("Access-Control-Allow-Origin");
  response.removeHeader("Access-Control-Allow-Credentials");
  response.set({
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
  });
  next();
};

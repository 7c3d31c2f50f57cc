import { createHash } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { mixBits } from "../../server/core/hash.js";
import { listenDuringTest } from "./listen.js";

export type Route =
  | string
  | { status?: number; headers?: Record<string, string>; body?: string | Buffer }
  | ((request: IncomingMessage, response: ServerResponse) => Route | undefined | Promise<Route | undefined>);

/** A site whose `routes` can change between crawls. `*` answers any other path; `ORIGIN` in a body is filled in. */
export async function startSite(routes: Record<string, Route>, { etags = true } = {}) {
  const requests: { path: string; status: number }[] = [];
  const { origin } = await listenDuringTest(async (request, response) => {
    const path = request.url!;
    let route: Route | undefined = routes[path] ?? routes["*"] ?? { status: 404 };
    while (typeof route === "function") route = await route(request, response);
    if (route === undefined) return;
    const { status = 200, headers = {}, body = "" } = typeof route === "string" ? { body: route } : route;
    const bytes = typeof body === "string" ? body.replaceAll("ORIGIN", origin) : body;
    const etag = `"${createHash("md5").update(bytes).digest("hex")}"`;
    const isFresh = etags && status === 200 && request.headers["if-none-match"] === etag;
    const type = /\.xml$/.test(path) ? "application/xml" : /\.txt$/.test(path) ? "text/plain" : "text/html";
    response.writeHead(isFresh ? 304 : status, { "content-type": type, ...(etags && { etag }), ...headers });
    response.end(isFresh ? undefined : bytes);
    requests.push({ path, status: response.statusCode });
  });
  return { origin, routes, requests };
}

const WORDS = `bridge river stone carries the old road over a narrow valley where engineers measured wind and rain
  before they chose steel for its deck while workers built towers that still stand after many hard winters`.split(
  /\s+/,
);

/** Filler that differs with the seed. */
export function prose(seed: string, words = 80): string {
  const start = createHash("md5").update(seed).digest().readInt32LE();
  return `${Array.from({ length: words }, (_, index) => WORDS[(mixBits(start + index) >>> 0) % WORDS.length]).join(" ")}.`;
}

export function html(title: string, main = `<p>${prose(title)}</p>`, head = "", language = "en"): string {
  return `<!doctype html><html lang="${language}"><head><title>${title}</title>${head}</head>
    <body><main><h1>${title}</h1>${main}</main></body></html>`;
}

export function linksTo(...paths: string[]): string {
  return `<ul>${paths.map((path) => `<li><a href="${path}">Go to ${path}</a></li>`).join("")}</ul>`;
}

export function sitemapOf(...entries: (string | [path: string, lastmod: string])[]): string {
  const urls = entries
    .map((entry) => [entry].flat())
    .map(([path, lastmod]) => `<url><loc>ORIGIN${path}</loc>${lastmod ? `<lastmod>${lastmod}</lastmod>` : ""}</url>`);
  return `<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${urls.join("")}</urlset>`;
}

export function redirectTo(location: string, status = 301): Route {
  return { status, headers: { location } };
}

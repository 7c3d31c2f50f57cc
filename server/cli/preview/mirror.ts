import type { RequestHandler } from "express";
import { messageOf } from "../../core/errors.js";
import type { Fetcher } from "../../ingest/fetch/fetcher.js";

const MAX_BYTES = 50 * 1024 * 1024;
const POLICY_TAG = /<meta\b[^>]*http-equiv\s*=\s*["']?content-security-policy[^>]*>/gi;

/**
 * Serves the site's pages as an anonymous reader gets them, with the tag added.
 *
 * @param origins The site's, whose links are kept inside the preview.
 */
export function mirror(fetcher: Fetcher, origin: string, origins: readonly string[]): RequestHandler {
  // A script, since the page may have a <base>, and the box's own links are in a shadow root.
  const addition = `<script>
document.head.append(Object.assign(document.createElement("script"), { src: location.origin + "/desirepath/widget.js" }));
addEventListener("click", (event) => {
  const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
  if (${JSON.stringify(origins)}.includes(link?.origin)) link.href = location.origin + link.pathname + link.search + link.hash;
});
</script>`;

  return async (request, response) => {
    if (request.method !== "GET" && request.method !== "HEAD")
      return void response.status(405).type("text").send("The preview only reads the site.");
    const asked = new URL(`${origin}/${request.url.replace(/^\//, "")}`);
    const isSamePath = (target: URL) => target.pathname + target.search === asked.pathname + asked.search;
    try {
      const { status, headers, body, location } = await fetcher.get(asked, {
        maxBytes: MAX_BYTES,
        follows: (target) => origins.includes(target.origin) && isSamePath(target),
      });
      if (location) {
        const path = `${location.pathname.replace(/^\/+/, "/")}${location.search}`;
        return response.redirect(origins.includes(location.origin) ? path : location.href);
      }
      const type = headers["content-type"] ?? "application/octet-stream";
      // Latin-1 maps bytes to characters and back, so the page keeps its own encoding.
      const page = () => Buffer.from(body.toString("latin1").replace(POLICY_TAG, "") + addition, "latin1");
      response.writeHead(status, { "Content-Type": type.split("\n")[0] }).end(type.includes("html") ? page() : body);
    } catch (error) {
      response.status(502).type("text").send(messageOf(error));
    }
  };
}

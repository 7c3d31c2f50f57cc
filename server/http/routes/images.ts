import { fileURLToPath } from "node:url";
import type { Router } from "express";
import { DesirepathError } from "../../core/errors.js";
import type { Core } from "../../engine.js";
import { checked } from "../exchange.js";
import { pageQuery } from "../schemas.js";

// A page imported with a picture on disk has no address that a browser could load, so the engine serves the picture.

const PICTURE_ON_DISK = /^file:.*\.(avif|gif|jpe?g|png|svg|webp)$/i;

/** Changes the items in place, so that no path on disk is ever sent. */
export function withServedImages<Item extends { url: string; image?: string }>(items: Item[], base: string): Item[] {
  for (const item of items) {
    if (!item.image?.startsWith("file:")) continue;
    item.image = PICTURE_ON_DISK.test(item.image) ? `${base}/image?page=${encodeURIComponent(item.url)}` : undefined;
  }
  return items;
}

export function imageRoutes(router: Router, { live, boxes }: Core): void {
  router.get("/image", (request, response, next) => {
    const { catalogue } = live.model;
    const page = catalogue.find(checked(pageQuery, request.query).page) ?? -1;
    const shown = catalogue.isEligible(page) && !boxes.rules().isExcluded(page, Date.now());
    const image = shown ? catalogue.image(page) : undefined;
    const missing = new DesirepathError("not-found", "No picture was imported with that page, or its file has gone.");
    if (!image || !PICTURE_ON_DISK.test(image)) throw missing;
    const headers = {
      "Cache-Control": "public, max-age=3600",
      "Cross-Origin-Resource-Policy": "cross-origin",
      // An SVG opened by itself could run scripts on the engine's origin.
      "Content-Security-Policy": "sandbox",
    };
    response.sendFile(fileURLToPath(image), { headers, dotfiles: "allow" }, (error) => error && next(missing));
  });
}

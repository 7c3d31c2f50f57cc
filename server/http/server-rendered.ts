import type { Request, Response } from "express";
import onHeaders from "on-headers";
import { z } from "zod";
import type { Core } from "../engine.js";
import type { BoxItem } from "../protocol.js";
import { checked } from "./exchange.js";
import type { Identity } from "./identity.js";
import { BASE_PATH } from "./middleware.js";
import { withServedImages } from "./routes/images.js";
import { boxRequest } from "./schemas.js";

export interface RecommendOptions {
  /** 5 unless given. */
  limit?: number;
  /** The page that the box is for, if not the one requested. */
  url?: string;
  algorithm?: string;
  /** Words the reasons; the page's own language unless given. */
  language?: string;
  topics?: boolean;
}

const recommendOptions = z.strictObject(
  boxRequest.pick({ limit: true, url: true, algorithm: true, language: true, topics: true }).partial().shape,
);

/** A box for the host to render into the page that it is answering. */
export async function recommendFor(
  core: Core,
  identity: Identity,
  request: Request,
  options: RecommendOptions,
): Promise<BoxItem[]> {
  const { url = ownAddress(core, request), ...choices } = checked(recommendOptions, options);
  // Also without a visitor: a shared cache that kept this page would serve its box to readers who have a profile.
  const { res: response } = request;
  // When the headers are sent, so that it holds whatever the host sets after this call.
  if (response) onHeaders(response, () => markPrivate(response));

  const { referer } = request.headers;
  const visitor = await identity.visitorOf(request, {});
  const items = core.boxes.recommend({ ...choices, url, visitor, trail: referer ? [referer] : [], inVisit: true });
  return withServedImages(items, BASE_PATH);
}

function markPrivate(response: Response): void {
  const directives = String(response.getHeader("Cache-Control") ?? "").split(",");
  const kept = directives
    .map((part) => part.trim())
    .filter((part) => part && !/^(public|private|s-maxage)/i.test(part));
  response.setHeader("Cache-Control", ["private", ...kept].join(", "));
  // CDNs obey these ahead of Cache-Control.
  for (const name of ["CDN-Cache-Control", "Surrogate-Control"]) response.removeHeader(name);
}

/** `Host` only chooses among the site's own origins. */
function ownAddress({ site }: Core, { headers, originalUrl }: Request): string {
  const origin = site.origins().find((own) => own.endsWith(`//${headers.host}`));
  return origin ? origin + originalUrl : originalUrl.replace(/^\/+/, "/");
}

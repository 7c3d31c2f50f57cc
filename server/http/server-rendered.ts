import type { Request } from "express";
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
  const directives = String(request.res?.getHeader("Cache-Control") ?? "")
    .split(",")
    .map((part) => part.trim());
  const kept = directives.filter((directive) => directive && !/^(public|private|s-maxage)/i.test(directive));
  request.res?.setHeader("Cache-Control", ["private", ...kept].join(", "));

  const { referer } = request.headers;
  const visitor = await identity.visitorOf(request, {});
  const items = core.boxes.recommend({ ...choices, url, visitor, trail: referer ? [referer] : [], inVisit: true });
  return withServedImages(items, BASE_PATH);
}

/** `Host` only chooses among the site's own origins. */
function ownAddress({ site }: Core, { headers, originalUrl }: Request): string {
  const origin = site.origins().find((own) => own.endsWith(`//${headers.host}`));
  return origin ? origin + originalUrl : originalUrl.replace(/^\/+/, "/");
}

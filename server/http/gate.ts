import type { RequestHandler } from "express";
import { ipKeyGenerator, rateLimit } from "express-rate-limit";
import { DesirepathError } from "../core/errors.js";
import { MINUTE } from "../core/time.js";
import type { Core } from "../engine.js";
import type { AddressOf } from "./addresses.js";
import type { Identity } from "./identity.js";

/** What every request passes through: no caching, access for the site's own pages only, and the rate limit. */
export function gate({ site, config }: Core, { isOwner }: Identity, addressOf: AddressOf): RequestHandler {
  const limiter =
    config.rateLimit &&
    rateLimit({
      windowMs: MINUTE,
      limit: config.rateLimit,
      keyGenerator: (request) => ipKeyGenerator(addressOf(request)),
      standardHeaders: false,
      legacyHeaders: false,
      validate: false,
      handler(_request, response, next) {
        response.setHeader("Retry-After", "60");
        next(
          new DesirepathError(
            "rate-limited",
            `More than ${config.rateLimit} requests a minute came from this address.`,
          ),
        );
      },
    });

  return (request, response, next) => {
    response.setHeader("Cache-Control", "private, no-store");
    response.setHeader("X-Content-Type-Options", "nosniff");
    const { origin } = request.headers;
    if (origin && !request.url.startsWith("/dashboard") && (site.owns(origin) || site.isLocalCopy(origin))) {
      response.setHeader("Access-Control-Allow-Origin", origin);
      response.setHeader("Access-Control-Allow-Credentials", "true");
    }
    // The host's helmet would say same-origin, which fails beacons from the site's other hosts.
    if (origin) response.setHeader("Cross-Origin-Resource-Policy", "cross-origin");
    if (request.method === "OPTIONS") {
      response.setHeader("Access-Control-Allow-Headers", "Content-Type");
      response.setHeader("Access-Control-Max-Age", "7200");
      return void response.status(204).end();
    }
    return limiter && !isOwner(request) ? limiter(request, response, next) : next();
  };
}

import { randomUUID } from "node:crypto";
import type { Request, Router } from "express";
import { isLoopback } from "../../core/url.js";
import type { Core } from "../../engine.js";
import type { AddressOf } from "../addresses.js";
import { checked, sendJson } from "../exchange.js";
import type { Identity } from "../identity.js";
import { pageQuery } from "../schemas.js";

/** How a request looked when it reached the engine, for `desirepath doctor`. */
export interface Diagnosis {
  /** New in each reply, so the same one twice shows a cache. */
  nonce: string;
  ownsOrigin: boolean;
  /** `local` is a peer on this machine that named nobody: a visitor there, or a proxy that hides the real one. */
  peer: "remote" | "local" | "trusted proxy" | "untrusted proxy";
  /** Whether the engine knows any page, and this one. */
  hasPages: boolean;
  knowsPage: boolean;
  /** For the owner only. */
  events?: { lastView?: number; dropped: Record<string, number> };
}

export function diagnosisRoutes(router: Router, core: Core, identity: Identity, addressOf: AddressOf): void {
  function peerOf(request: Request): Diagnosis["peer"] {
    const peer = request.socket.remoteAddress;
    const forwarded = request.headers["x-forwarded-for"];
    if (forwarded) return addressOf(request) !== peer || isLocal(peer) ? "trusted proxy" : "untrusted proxy";
    return isLocal(peer) ? "local" : "remote";
  }

  router.get("/diagnosis", async (request, response) => {
    const { page } = checked(pageQuery, request.query);
    const { site, live, store, drops } = core;
    sendJson(response, {
      nonce: randomUUID(),
      ownsOrigin: site.owns(request.headers.origin ?? ""),
      peer: peerOf(request),
      hasPages: live.parts.catalogue !== undefined && live.model.catalogue.size > 0,
      knowsPage: site.findPublic(page) !== undefined,
      events: identity.isOwner(request)
        ? { lastView: await store.log.lastViewTime(), dropped: drops.sinceStart }
        : undefined,
    } satisfies Diagnosis);
  });
}

function isLocal(address = "::1"): boolean {
  return address === "::1" || isLoopback(address.replace("::ffff:", ""));
}

import { areTwins } from "../core/origins.js";
import { isPublic, type PageId } from "../core/page.js";
import { isLoopback, parseWebUrl } from "../core/url.js";
import type { LiveModel } from "./model/live-model.js";
import type { SharedState } from "./shared-state.js";

export type Site = ReturnType<typeof describeSite>;

/** Which addresses are the site's: the configured, crawled and imported origins, and never a request's `Host`. */
export function describeSite(roots: readonly string[], live: LiveModel, shared: SharedState) {
  let known = { settings: {}, ofPages: {}, origins: [] as string[], lookup: new Set<string>() };

  function current() {
    const { settings } = shared;
    // Not the catalogue itself, which this would keep in memory after it is replaced.
    const ofPages = live.model.catalogue.directory.origins;
    if (known.settings !== settings || known.ofPages !== ofPages) {
      const configured = roots.map((root) => new URL(root).origin);
      const lookup = new Set([...configured, ...(settings.origins ?? []), ...ofPages]);
      known = { settings, ofPages, origins: [...lookup], lookup };
    }
    return known;
  }

  /** The `www` or https twin of an origin counts too; the http twin of an https site could be anyone's. */
  function owns(origin: string): boolean {
    const { origins, lookup } = current();
    if (lookup.has(origin)) return true;
    const secure = parseWebUrl(origin)?.protocol === "https:";
    return (
      parseWebUrl(origin) !== undefined &&
      origins.some((own) => areTwins(own, origin) && (secure || own.startsWith("http:")))
    );
  }

  return {
    owns,
    origins: (): readonly string[] => current().origins,

    /** A developer's copy of the site, which shows boxes and records nothing. */
    isLocalCopy: (origin: string) => isLoopback(parseWebUrl(origin)?.hostname ?? "") && !owns(origin),

    /** A path, or an address on a local copy, stands for the same path on the site. */
    find(address: string): PageId | undefined {
      const { catalogue } = live.model;
      const page = catalogue.find(address);
      if (page !== undefined) return page;
      const url = parseWebUrl(address, address.startsWith("/") ? "http://localhost" : undefined);
      if (!url) return undefined;
      const resolved = catalogue.find(url.href);
      if (resolved !== undefined || !isLoopback(url.hostname) || owns(url.origin)) return resolved;
      for (const origin of current().origins) {
        const original = catalogue.find(origin + url.pathname + url.search + url.hash);
        if (original !== undefined) return original;
      }
      return undefined;
    },

    /** Only such a page may be named in what is stored about a reader. */
    findPublic(address: string): PageId | undefined {
      const { catalogue } = live.model;
      const page = catalogue.find(address);
      return page !== undefined && isPublic(catalogue.status(page)) ? page : undefined;
    },
  };
}

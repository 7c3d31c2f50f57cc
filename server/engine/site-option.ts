import type { Config } from "../config/options.js";
import { areTwins } from "../core/origins.js";
import { isLoopback } from "../core/url.js";
import type { Logger } from "./logger.js";
import type { RemoteStore } from "./threads/remote-store.js";

/**
 * Brings the stored pages in line with a `site` that differs from the last start's, as when a project goes from
 * localhost to its public address. Public origins that only `crawl` or `import` added stay the site's.
 */
export async function followSiteOption({ site, movedFrom }: Config, store: RemoteStore, log: Logger): Promise<void> {
  const configured = site.map((root) => new URL(root).origin);
  if (configured.length === 0) return;
  const moved = movedFrom && new URL(movedFrom).origin;
  if (moved && moved !== configured[0]) {
    await store.pages.move(moved, configured[0]);
    await store.settings.changeOrigins([], [moved]);
  }

  const { configured: before = [], origins = [] } = await store.settings.read();
  const isAmong = (list: string[], origin: string) => list.some((other) => areTwins(origin, other));
  // No reader could follow a link to a trial copy on this machine.
  const wasSite = (origin: string) => isAmong(before, origin) || isLoopback(new URL(origin).hostname);
  const left = origins.filter((origin) => wasSite(origin) && !isAmong(configured, origin));
  if (left.length === 0 && before.join() === configured.join()) return;
  for (const origin of left) {
    await store.pages.hideOrigin(origin);
    const remedy = `If the site has moved, give ${origin} as movedFrom (--moved-from) to take their history along.`;
    log.warn({}, `${origin} is no longer the site, so its pages are no longer recommended. ${remedy}`);
  }
  await store.settings.changeOrigins([], left);
  await store.settings.update({ configured });
}

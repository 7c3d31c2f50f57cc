import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "../config/options.js";
import { DAY, MINUTE, SECOND } from "../core/time.js";
import type { Background } from "./background.js";
import { coalesce } from "./coalesce.js";
import type { Logger } from "./logger.js";
import type { SharedState } from "./shared-state.js";

export interface Crawler {
  /** Resolves when a full crawl that began after the call has ended. */
  crawlNow(): Promise<void>;
  /** A reader is on a page that we do not know, so the feeds may have news. */
  hasten(): void;
}

const POLL_EVERY = 2 * MINUTE;
const HASTENED_POLL = 20 * SECOND;
/** A restart repeats a crawl that takes less than this; a longer one keeps to its schedule. */
const CHEAP_CRAWL = 5 * MINUTE;

export function startCrawler(config: Config, shared: SharedState, background: Background, log: Logger): Crawler {
  const last = () => shared.settings.crawl;
  const scheduled = config.crawl !== false && config.site.length > 0;
  /** A full crawl is owed until one ends that began after this time. */
  let wantedSince = scheduled && (last()?.duration ?? 0) < CHEAP_CRAWL ? Date.now() : 0;
  let hastened = false;

  const isOwed = () => wantedSince > (last()?.finished ?? 0) - (last()?.duration ?? 0);

  function due(): "full" | "poll" | undefined {
    if (isOwed()) return "full";
    if (!scheduled) return undefined;
    const { finished = 0, duration = 0, polled = 0 } = last() ?? {};
    const { everyMinutes } = config.crawl || {};
    // Left to itself, the engine spends at most a two-hundredth of the time on crawling, but looks daily.
    const interval = everyMinutes ? everyMinutes * MINUTE : Math.min(DAY, Math.max(15 * MINUTE, 200 * duration));
    if (Date.now() - finished >= interval) return "full";
    return Date.now() - polled >= (hastened ? HASTENED_POLL : POLL_EVERY) ? "poll" : undefined;
  }

  const crawlIfDue = coalesce(async () => {
    if (!due()) return;
    await background.alone("crawl", async () => {
      await shared.sync();
      const mode = due();
      if (!mode) return;
      hastened = false;
      const { done, changed, failed, warnings } = await background.job("crawl", { mode });
      await shared.sync();
      for (const warning of warnings) background.warnOnce(warning);
      if (mode === "poll" && changed === 0) return;
      log.info({ mode, done, changed, failed }, `Crawled ${done} addresses: ${changed} pages are new or changed.`);
    });
  });
  background.every("Crawling", SECOND, crawlIfDue, POLL_EVERY);

  return {
    async crawlNow() {
      if (config.site.length === 0) return;
      wantedSince = Date.now();
      while (isOwed()) {
        await crawlIfDue();
        if (isOwed()) await sleep(SECOND, undefined, { signal: background.signal });
      }
    },
    hasten() {
      hastened = true;
    },
  };
}

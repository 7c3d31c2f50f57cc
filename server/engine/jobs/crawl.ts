import { type CrawlSummary, crawl } from "../../ingest/crawl/crawl.js";
import type { JobContext } from "./jobs.js";

export async function crawlSite(
  { store, config, report }: JobContext,
  { mode, signal }: { mode: "full" | "poll"; signal?: AbortSignal },
): Promise<CrawlSummary> {
  const started = Date.now();
  const { concurrency, maxPages, polite } = config.crawl || {};
  const summary = await crawl({
    roots: config.site,
    store: store.crawl,
    mode,
    signal,
    concurrency,
    maxPages,
    polite,
    onProgress: ({ done, found }) => report({ stage: "Crawling", done, total: found }),
  });
  await store.settings.changeOrigins(summary.origins);
  const now = Date.now();
  const { crawl: last } = await store.settings.read();
  const record =
    mode === "poll" && last ? last : { finished: now, duration: now - started, warnings: summary.warnings };
  await store.settings.update({ crawl: { ...record, polled: now } });
  return summary;
}

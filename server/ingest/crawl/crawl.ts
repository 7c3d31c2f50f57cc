import { DesirepathError } from "../../core/errors.js";
import type { CrawlStore } from "./crawl-store.js";

export interface CrawlOptions {
  /** Each stands for the pages under it. */
  roots: string[];
  /** A `poll` reads sitemaps, feeds and the root page, then only what they show to be new, changed or dropped. */
  mode: "full" | "poll";
  store: CrawlStore;
  /** Ends the crawl early. What was learned is saved, and the summary is not `complete`. */
  signal?: AbortSignal;
  onProgress?: (progress: CrawlProgress) => void;
  /** The most requests in flight to one site. */
  concurrency?: number;
  /** Whether to honour `Crawl-delay` and to ease off as the host slows. */
  polite?: boolean;
  maxPages?: number;
}

export interface CrawlProgress {
  /** Addresses dealt with, out of those `found` so far. */
  done: number;
  found: number;
  /** Pages saved with new content or a new status: if there are none, the model is still right. */
  changed: number;
}

export interface CrawlSummary extends CrawlProgress {
  /** Pages whose HTML was parsed; the rest were unchanged, or not pages. */
  parsed: number;
  failed: number;
  /** Whether a full crawl saw the whole site, and so could hide the pages that it no longer leads to. */
  complete: boolean;
  /** The roots' origins, and the `www` or https twins that they redirect to. */
  origins: string[];
  warnings: string[];
}

/** Throws a `DesirepathError` if no root can be read. */
export async function crawl(_options: CrawlOptions): Promise<CrawlSummary> {
  throw new DesirepathError("crawl-unavailable", "This build cannot crawl. Import the pages from a file.");
}

import type { Validators } from "./client.js";
import type { CrawlStore } from "./crawl-store.js";

/** What one crawl of a root leaves for the next. */
export interface Notes {
  /** Whether a full crawl has run to its end. Until one has, a poll is a full crawl. */
  isLearned: boolean;
  root?: Validators;
  /** The sitemaps and feeds that have been read, by address. */
  sources: Record<string, SourceNote>;
  feeds: string[];
  /** Addresses that failed in the last full crawl. */
  failures: string[];
  /** New pages that failed in a poll, with the tries that they have left. */
  retries: Record<string, number>;
  /** The links that the site's template repeats from page to page. */
  templateLinks: string[];
  /** The end of a rest that the host asked for. */
  restUntil?: number;
}

export interface SourceNote extends Validators {
  /** The sitemaps that an index lists. */
  children: string[];
}

export async function readNotes(store: CrawlStore, key: string): Promise<Notes> {
  const text = await store.readNotes(key);
  return text
    ? JSON.parse(text)
    : { isLearned: false, sources: {}, feeds: [], failures: [], retries: {}, templateLinks: [] };
}

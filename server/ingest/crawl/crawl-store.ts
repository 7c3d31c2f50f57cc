import type { PageContent, PageStatus } from "../../core/page.js";

/** What a crawl needs of the database. Rows are keyed by the `pageKey` of their URL. */
export interface CrawlStore {
  /** Every page, whatever its status, in batches. */
  pages(): AsyncIterable<StoredPage[]>;
  /** Kept apart from `pages`, since a large site's links do not fit in memory. */
  outlinks(url: string): Promise<string | undefined>;
  /** Applies the updates in order, in one transaction. It leaves imported pages as they are. */
  save(updates: PageUpdate[]): Promise<void>;
  /** One text for each root, in which the crawler remembers its sitemaps and feeds. */
  readNotes(root: string): Promise<string | undefined>;
  writeNotes(root: string, notes: string): Promise<void>;
}

export interface StoredPage {
  url: string;
  status: PageStatus;
  imported: boolean;
  /** The last `state` that was saved. */
  state?: string;
}

export interface PageUpdate {
  /** Replaces the stored address, which may be another spelling of it. */
  url: string;
  status: PageStatus;
  /** The URL of an alias's target or a copy's original, saved before this update. If absent, there is none. */
  aliasOf?: string;
  /** Replaces the stored fields, a missing image or language too. If absent, they stay, or start empty. */
  label?: Pick<PageContent, "title" | "image" | "language" | "categories">;
  /** Likewise. It comes apart from `label`, which can change with the rest of the site while the page does not. */
  body?: Pick<PageContent, "text" | "published" | "links" | "facets">;
  /** Opaque to the store: a few hundred bytes of JSON. */
  state: string;
  /** Opaque to the store: every link on the page, packed. If absent, the stored text stays. */
  outlinks?: string;
}

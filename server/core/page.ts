/** A page's number: dense from 0, never reused, and the same in the store and in every model. */
export type PageId = number;

export interface PageContent {
  /** The address as it was crawled or imported. */
  url: string;
  title: string;
  text: string;
  /** An http(s) URL, or a `file:` URL for an image imported from disk. */
  image?: string;
  /** A BCP 47 tag. A page of unknown language goes with any language. */
  language?: string;
  published?: number;
  /** Paths such as `Science/Biology`. */
  categories: string[];
  /** Absolute URLs of the links in the main text, in reading order. */
  links: string[];
  facets: Record<string, string>;
}

/**
 * Only `eligible` pages are recommended. A `listing` (home, tag, "page 2") and a `copy` of another page are public,
 * so they get a box and their views count. `hidden` (noindex, a password wall, no longer listed or linked) and `gone`
 * pages get no new views, but keep their history. An `alias` is another address of the page `aliasOf`.
 */
export type PageStatus = "eligible" | "listing" | "copy" | "hidden" | "gone" | "alias";

export interface Page extends PageContent {
  id: PageId;
  status: PageStatus;
  /** For an alias, its target; for a copy, the original. */
  aliasOf?: PageId;
  /** The owner's word, which no guess and no fetch overrides. */
  imported: boolean;
  firstSeen: number;
}

export function isPublic(status: PageStatus): boolean {
  return status === "eligible" || status === "listing" || status === "copy";
}

import type { PageId } from "./page.js";

export const SOURCES = ["structure", "search", "recommendation"] as const;
export type Source = (typeof SOURCES)[number];

/** One reading of one page. A field that is absent was not observed. */
export interface View {
  page: PageId;
  time: number;
  /** Absent without consent. */
  visitor?: string;
  /** Marks visits apart; without it, `SESSION_GAP` does. */
  session?: string;
  /** The page before. `null` says that there was none; absent, the session's last page stands in. */
  from?: PageId | null;
  /** Visible, focused reading time. */
  seconds?: number;
  source?: Source;
  /** The clicked item's place in the list that led here, from 1. */
  position?: number;
  /** That list, in order: items above `position` were skipped, those below ignored. */
  list?: (PageId | null)[];
}

/** A list of links that a reader really saw: our box, or the site's search results. */
export interface Impression {
  /** Where it was shown; absent on a page outside the catalogue, such as search results. */
  page?: PageId;
  time: number;
  visitor?: string;
  source: Exclude<Source, "structure">;
  /** In order; `null` holds the place of a link outside the catalogue. */
  items: (PageId | null)[];
  /** The place of the clicked item, from 1. */
  clicked?: number;
}

export interface Rating {
  visitor: string;
  page: PageId;
  /** From 0 (terrible) to 10 (excellent). */
  rating: number;
  time?: number;
}

/** One line of a list that a person put in order. */
export interface Order {
  visitor: string;
  list: string;
  /** A URL, or `category:ID`. */
  item: string;
  /** 1 is the favourite. */
  rank: number;
}

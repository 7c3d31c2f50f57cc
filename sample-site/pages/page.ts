import type { Collection } from "../collection.js";
import type { Magazine } from "../magazine.js";
import type { Markup } from "./html.js";

export const SITE_NAME = "Load Path";
export const MOTTO = "How the built world works, in a minute’s reading";

export interface Site extends Magazine {
  origin: string;
  collection: Collection;
}

export interface Link {
  path: string;
  title: string;
}

/** What a template hands to the layout. */
export interface Page {
  title: string;
  /** Absent on a page that is not to be indexed. */
  path?: string;
  summary?: string;
  image?: string;
  /** Its type at schema.org. */
  type: "Article" | "VisualArtwork" | "CollectionPage" | "WebPage";
  /** The pages between the home page and this one. */
  parents?: Link[];
  head?: Markup;
  body: Markup;
}

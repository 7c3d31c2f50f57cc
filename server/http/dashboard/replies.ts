import type { Role } from "../../engine/keys.js";

// What the dashboard's API sends. The dashboard's scripts import these types, and nothing else of the server's I/O.

export interface PageName {
  url: string;
  title: string;
  /** The address without its origin, where the site has only one. It selects the page in a rule. */
  path: string;
}

export interface Status {
  role: Role;
  origins: readonly string[];
  /** Whether the engine was given a site to crawl. */
  crawls: boolean;
  /** Those that may be recommended. */
  pages: number;
  categories: number;
  hasViews: boolean;
  /** What readers get, outside experiments. */
  algorithm: string;
  algorithms: string[];
  /** Changes whenever the rules, the pages or the network do. */
  stamp: string;
  /** Whether the map has yet to catch up with an edit or a crawl. */
  rebuilding: boolean;
  progress: { stage: string; done: number; total: number }[];
  failing: { chore: string; cause: string }[];
  crawl?: { finished: number; warnings: string[] };
  contentFile?: { name: string; problem?: string };
}

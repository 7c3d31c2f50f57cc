import type { CategoryEntry, Rule } from "../../core/content.js";
import type { Role } from "../../engine/keys.js";
import type { Explanation } from "../../recommend/explain.js";

// What the dashboard's API takes and sends. Of the server's I/O, the dashboard may import only files of this name.

export type { EditRequest } from "./editing/request.js";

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

export interface CategoryName {
  id: string;
  title: string;
}

export interface CategoryMatch extends CategoryName {
  pages: number;
}

export interface SelectorMatches {
  pages: PageName[];
  categories: CategoryMatch[];
}

export interface WhyReply extends Explanation {
  /** Of the content, as everywhere: an edit names the version that it is based on. 0 before the first. */
  version: number;
  page: PageName;
  isKnown: boolean;
  categories: CategoryName[];
  /** The page before, and the page that was asked about. */
  from?: PageName;
  otherPage?: PageName;
  /** The items' pages, in their order. */
  pages: PageName[];
  /** The rules that hold here, in words, by their place in the content file. */
  rules: Record<number, string>;
}

export interface RulesReply {
  version: number;
  rules: { rule: Rule; sentence: string; hasEnded: boolean; unmatched: string[] }[];
  /** What to call each selector that is a page or a category. */
  titles: Record<string, string>;
}

export interface Preview {
  note: string;
  warnings: string[];
  /** How many boxes were compared, how many of them differ, and the first few of those. */
  checked: number;
  changed: number;
  boxes: { page: PageName; before: PageName[]; after: PageName[] }[];
}

export interface Saved {
  version: number;
  note: string;
  /** Why the content file does not have the edit, which holds all the same. */
  unwritten?: string;
}

export interface VersionsReply {
  version: number;
  /** Newest first. `previous` is absent where the content file was there from the start. */
  versions: { version: number; previous?: number; time: number; author: string; note: string }[];
  hasOlder: boolean;
}

export interface MapNode {
  /** `outside` is a category elsewhere, at the far end of a jump. */
  kind: "category" | "page" | "outside";
  /** A category's id, or a page's address. */
  id: string;
  title: string;
  /** A category's pages, or a page's views. */
  size: number;
}

/** Between two places in `nodes`; -1 is the category in the middle. */
export interface MapLink {
  ends: [number, number];
  isJump: boolean;
  /** Readers' steps, in both directions. */
  steps: number;
}

export interface Jump {
  from: CategoryName;
  to: CategoryName;
  length: number;
}

export interface MapReply {
  version: number;
  /** Absent at the top. */
  focus?: CategoryName & { ancestors: CategoryName[]; entry?: CategoryEntry; isOnPages: boolean };
  pages: number;
  nodes: MapNode[];
  links: MapLink[];
  /** Which of the categories and pages that lie directly here are in `nodes`. */
  part: { offset: number; size: number; total: number };
  jumps: Jump[];
  titles: Record<string, string>;
}

export interface SuggestedJump extends Omit<Jump, "length"> {
  steps: number;
  /** How many times more than the two categories' traffic would give by chance. */
  lift: number;
  example: [PageName, PageName];
}

export interface StudyRow {
  id: string;
  title: string;
  /** The items' titles. */
  items: string[];
  link: string;
  created: number;
  closed: boolean;
  answers: number;
}

import type { Kysely } from "kysely";
import type { PageStatus } from "../core/page.js";
import type { Source } from "../core/view.js";
import type { ReportTables } from "./reports/tables.js";

// `seq` and `revised` are numbers from the one sequence in `marks`: when a row was added, and when it last changed.
// Columns that hold lists or objects are JSON text, and flags are 0 or 1, so that one query serves both databases.
export interface Schema extends ReportTables {
  desirepath_versions: { version: number };
  marks: { name: string; value: number };
  settings: { name: string; value: string };
  leases: { name: string; holder: string; expires: number };
  pages: PageRecord;
  crawl_states: { page: number; state: string; outlinks: string | null };
  images: { address: string; hash: string; features: Uint8Array; time: number };
  contents: { seq: number; time: number; author: string; note: string; text: string };
  visitors: { name: string; last_seen: number };
  views: ViewRecord;
  lists: ListRecord;
  clicks: ClickRecord;
  ratings: { visitor: string; page: number; rating: number; time: number | null; revised: number };
  /** `key` is the digest of the list and item. */
  orders: { visitor: string; key: string; list: string; item: string; rank: number };
  studies: { id: string; title: string; items: string; page: string; created: number; closed: number };
  erasures: { seq: number; visitor: string };
  drops: { day: number; reason: string; count: number };
  models: { part: string; build: string; format: string; covers: number; manifest: string };
  model_chunks: { build: string; part: string; place: number; bytes: Uint8Array };
}

export interface PageRecord {
  id: number;
  /** The digest of the page key. */
  key: string;
  url: string;
  status: PageStatus;
  alias_of: number | null;
  imported: number;
  first_seen: number;
  revised: number;
  title: string;
  image: string | null;
  language: string | null;
  published: number | null;
  categories: string;
  facets: string;
  links: string;
  text: string;
}

export interface ViewRecord {
  seq: number;
  id: string;
  page: number;
  time: number;
  visitor: string | null;
  session: string | null;
  /** `NO_PAGE` where there was none; null where it was not observed. */
  from_page: number | null;
  seconds: number | null;
  source: Source | null;
  position: number | null;
  list: string | null;
  chain: number | null;
  onward: number;
  /** The arm of the experiment that was running. */
  arm: string | null;
  struck: number;
  revised: number | null;
}

export const NO_PAGE = -1;

export interface ListRecord {
  seq: number;
  id: string;
  page: number | null;
  time: number;
  visitor: string | null;
  source: Exclude<Source, "structure">;
  items: string;
  clicked: number | null;
  struck: number;
  revised: number | null;
}

/** A click that waits for the view that it leads to. */
export interface ClickRecord extends Pick<ListRecord, "id" | "page" | "time" | "visitor" | "source" | "items"> {
  position: number;
  target: number;
  claimed: number;
}

export type Database = Kysely<Schema>;
export type DatabaseKind = "sqlite" | "postgres";

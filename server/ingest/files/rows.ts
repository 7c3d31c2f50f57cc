import type { DesirepathError } from "../../core/errors.js";
import type { PageContent } from "../../core/page.js";
import type { Order, Source } from "../../core/view.js";

export const EXPORT_KINDS = ["pages", "visits", "ratings", "orders"] as const;
export const IMPORT_KINDS = [...EXPORT_KINDS, "log"] as const;
export type ExportKind = (typeof EXPORT_KINDS)[number];
export type ImportKind = (typeof IMPORT_KINDS)[number];

export type PageRow = PageContent;

/** A `View` that names its pages by address. */
export interface VisitRow {
  id: string;
  url: string;
  time: number;
  visitor?: string;
  session?: string;
  /** `null` says that no page of the site came before. Files spell that `landing: true`. */
  from?: string | null;
  seconds?: number;
  source?: Source;
  position?: number;
  list?: (string | null)[];
  chain?: number;
}

export interface RatingRow {
  visitor: string;
  url: string;
  /** From 0 to 10. */
  rating: number;
  time?: number;
}

export type OrderRow = Order;

/** The checked row of each kind of file. */
export interface Rows {
  pages: PageRow;
  visits: VisitRow;
  ratings: RatingRow;
  orders: OrderRow;
  log: VisitRow;
}

export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export const DECIMAL_MARKS = ["point", "comma"] as const;
export const TIME_UNITS = ["seconds", "days"] as const;

/** Spellings that one value can leave open. Unless they are given, the file's other values settle them. */
export interface Conventions {
  /** Of `01/02/2024`. */
  dateOrder?: (typeof DATE_ORDERS)[number];
  /** Of `1,234`. */
  decimal?: (typeof DECIMAL_MARKS)[number];
  /** Of a time such as `45321.5`: seconds since 1970, or a spreadsheet's days. */
  timeUnit?: (typeof TIME_UNITS)[number];
}

/** What a user may say about a file. Each is an option of `desirepath import`. */
export interface FileOptions extends Conventions {
  /** The lowest and highest rating, such as `1-5`. */
  scale?: string;
  /** An IANA name, for times without an offset. The default is UTC. */
  timezone?: string;
  /** The default is UTF-8. */
  encoding?: string;
}

export type LeftOutReason = "bot" | "asset" | "error" | "redirect" | "not GET" | "prefetch" | "unfinished line";

export interface ReadOptions extends FileOptions {
  /** The site's origin, against which paths are resolved. A log needs it. */
  origin?: string;
  /** Lets a log keep a page whose address ends like an asset's, such as `/wiki/Node.js`. */
  isPage?(url: string): boolean;
  /** With it, a bad row is reported and skipped; without it, the first one is thrown. */
  onBadRow?(error: DesirepathError): void;
  /** Called for each line of a log that is no page view. */
  onLeftOut?(reason: LeftOutReason): void;
  /** Something that the user should hear of, such as an ignored column. */
  onWarning?(message: string): void;
  /** In bytes of the file as it lies on disk. */
  onProgress?(done: number, total: number): void;
}

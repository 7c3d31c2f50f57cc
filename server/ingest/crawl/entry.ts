import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { PageStatus } from "../../core/page.js";
import type { Filing } from "../html/categories.js";
import type { PageKind } from "../html/kind.js";
import type { Validators } from "./client.js";

/** What a page said of itself: enough to label it anew, without its HTML, when the rest of the site changes. */
export interface Facts extends Filing {
  kind: PageKind | "moved";
  /** Where it has moved to, or its canonical address. */
  target?: string;
  titles?: string[];
  siteName?: string;
  images?: string[];
  declaredLanguage?: string;
  guessedLanguage?: string;
  feeds?: string[];
  sketch?: string;
  /** A hash of its text without the numbers. */
  gist?: number;
}

/** Stored as a page's `state`. */
export interface PageState extends Validators {
  facts: Facts;
  /** As in `Mention`. */
  sitemap?: number;
  stamp?: number;
  /** A complete crawl found nothing that leads to it. */
  isUnlisted?: boolean;
  /** Hashes of the stored body and verdict, so that neither is written again unchanged. */
  body?: number;
  verdict?: number;
}

export interface Entry {
  key: string;
  url: string;
  state: PageState;
  /** As stored. A page that is not stored yet has none. */
  status?: PageStatus;
  isImported?: boolean;
}

/** Whether the site serves it to anyone, and leads to it. */
export function isLive({ state: { facts, isUnlisted } }: Entry): boolean {
  return !isUnlisted && facts.kind !== "hidden" && facts.kind !== "gone" && facts.kind !== "moved";
}

/** Equal for pages that show a reader the same words. */
export function faceOf({ state }: Entry): string {
  return `${state.body} ${state.facts.titles} ${state.facts.images}`;
}

/** Menus repeat long addresses, which pack to about a tenth. */
export function packLinks(links: string[]): string {
  return deflateRawSync(links.join("\n"), { level: 1 }).toString("base64");
}

export function unpackLinks(packed: string | undefined): string[] {
  return packed ? inflateRawSync(Buffer.from(packed, "base64")).toString().split("\n").filter(Boolean) : [];
}

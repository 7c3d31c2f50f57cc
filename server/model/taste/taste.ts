import { hashText } from "../../core/hash.js";
import { ABSENT, getKey } from "../../core/key-table.js";
import type { PageId } from "../../core/page.js";
import type { Network } from "../../network/network.js";
import type { Catalogue } from "../catalogue/catalogue.js";
import { createTableBuilder, type VisitorTable } from "./rating-table.js";

export const PREDICTORS = ["auto", "pearson", "color", "texture", "text", "combined", "extended"] as const;
export type Predictor = (typeof PREDICTORS)[number];

export interface TasteData {
  ratings: VisitorTable;
}

export interface Taste {
  /** Some page has image features. If not, `likeness` is always NaN. */
  readonly hasImages: boolean;
  /** Someone had rated something when the model was trained. */
  readonly hasRatings: boolean;
  rate(visitor: string, page: PageId, rating: number): void;
  forget(visitor: string): void;
  ratingOf(visitor: string, page: PageId): number | undefined;
  hasRated(visitor: string): boolean;
  /** From 0 to 10, and never NaN, whatever the page numbers. */
  predict(visitor: string | undefined, pages: readonly PageId[], predictor?: Predictor): Float64Array;
  /** How alike two pages' images look, from 0 to 1; NaN if either has none. */
  likeness(a: PageId, b: PageId): number;
}

/** A visitor's latest views, oldest first. The traffic model holds them already, so they are not kept twice. */
export type HistoryOf = (visitor: string) => readonly { page: PageId; seconds?: number }[];

export function emptyTaste(): TasteData {
  return { ratings: createTableBuilder(Math.max).finish() };
}

export function openTaste(
  { ratings }: TasteData,
  _catalogue: Catalogue,
  _network: Network,
  _historyOf?: HistoryOf,
): Taste {
  const live = new Map<string, Map<PageId, number>>();
  function ratingsOf(visitor: string): Map<PageId, number> {
    const own = live.get(visitor) ?? new Map<PageId, number>();
    const row = live.has(visitor) ? ABSENT : getKey(ratings.visitors, hashText(visitor));
    const { offsets, columns, weights } = ratings.rows;
    if (row !== ABSENT) for (let at = offsets[row]; at < offsets[row + 1]; at++) own.set(columns[at], weights[at]);
    return own;
  }
  return {
    hasImages: false,
    hasRatings: ratings.visitors.size > 0,
    rate: (visitor, page, rating) => void live.set(visitor, ratingsOf(visitor).set(page, rating)),
    forget: (visitor) => void live.set(visitor, new Map()),
    ratingOf: (visitor, page) => ratingsOf(visitor).get(page),
    hasRated: (visitor) => ratingsOf(visitor).size > 0,
    predict(visitor, pages) {
      const own = ratingsOf(visitor ?? "");
      const mean = [...own.values()].reduce((sum, rating) => sum + rating, 5) / (own.size + 1);
      return Float64Array.from(pages, (page) => own.get(page) ?? mean);
    },
    likeness: () => Number.NaN,
  };
}

import { hashText } from "../../core/hash.js";
import { ABSENT, createKeyTable, getKey, type KeyTable, setKey } from "../../core/key-table.js";
import { type Random, shuffle } from "../../core/random.js";
import { packRows, rowOf, type WeightedRows, weightsOf } from "../../core/sparse-rows.js";
import type { Rating } from "../../core/view.js";

export const LOWEST_RATING = 0;
export const NEUTRAL_RATING = 5;
export const HIGHEST_RATING = 10;

export interface RatingTable {
  /** From the hash of a visitor's name to their row. */
  visitors: KeyTable;
  /** Pages, weighted by their ratings. */
  rows: WeightedRows;
}

/** One visitor's ratings, oldest first. */
export interface Rated {
  pages: Int32Array;
  ratings: Float32Array;
}

/** A visitor's last rating of a page stands. */
export function buildRatingTable(ratings: Iterable<Rating>): RatingTable {
  const visitors = createKeyTable();
  const byVisitor: Map<number, number>[] = [];
  for (const { visitor, page, rating } of ratings) {
    const key = hashText(visitor);
    if (getKey(visitors, key) === ABSENT) setKey(visitors, key, byVisitor.push(new Map()) - 1);
    const own = byVisitor[getKey(visitors, key)];
    own.delete(page);
    own.set(page, rating);
  }
  const { offsets, columns } = packRows(byVisitor.map((own) => [...own.keys()]));
  const weights = new Float32Array(columns.length);
  for (const [row, own] of byVisitor.entries()) weights.set([...own.values()], offsets[row]);
  return { visitors, rows: { offsets, columns, weights } };
}

/** None for the row `ABSENT`. */
export function ratedIn(rows: WeightedRows, row: number): Rated {
  return row === ABSENT ? NOTHING_RATED : { pages: rowOf(rows, row), ratings: weightsOf(rows, row) };
}

export const NOTHING_RATED: Rated = { pages: new Int32Array(0), ratings: new Float32Array(0) };

/** The new rating comes last, and any earlier one of that page goes. */
export function withRating({ pages, ratings }: Rated, page: number, rating: number): Rated {
  const earlier = pages.indexOf(page);
  const kept = earlier < 0 ? pages.length : pages.length - 1;
  const next = { pages: new Int32Array(kept + 1), ratings: new Float32Array(kept + 1) };
  next.pages.set(pages);
  next.ratings.set(ratings);
  if (earlier >= 0) for (const list of [next.pages, next.ratings]) list.copyWithin(earlier, earlier + 1);
  next.pages[kept] = page;
  next.ratings[kept] = rating;
  return next;
}

export function sliceOf({ pages, ratings }: Rated, start: number, end?: number): Rated {
  return { pages: pages.subarray(start, end), ratings: ratings.subarray(start, end) };
}

/** At most `count` of the ratings, in random order. */
export function sampleOf({ pages, ratings }: Rated, count: number, random: Random): Rated {
  const places = shuffle([...pages.keys()], random).slice(0, count);
  return { pages: Int32Array.from(places, (at) => pages[at]), ratings: Float32Array.from(places, (at) => ratings[at]) };
}

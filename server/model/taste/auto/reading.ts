import { hashText } from "../../../core/hash.js";
import { ABSENT, getKey } from "../../../core/key-table.js";
import { clamp, meanOf } from "../../../core/numbers.js";
import type { PageId } from "../../../core/page.js";
import { type RatingTable, ratedIn } from "../rating-table.js";

export interface Reading {
  visitor: string;
  page: PageId;
  seconds: number;
}

export interface PastView {
  page: PageId;
  seconds?: number;
}

/** What reading times suggest: how far above the visitor's usual rating they would put each page. */
export interface Hints {
  pages: PageId[];
  deviations: number[];
  /** The weight of each, where a rating's is 1. */
  precision: number;
}

export const NO_HINTS: Hints = { pages: [], deviations: [], precision: 0 };

/** Between a visitor's log reading times and their ratings, until the site's own data says otherwise. */
const ASSUMED_CORRELATION = 0.45;
const ASSUMED_PAIRS = 30;
/** The upper bound keeps a reading time worth less than a rating. */
const CORRELATIONS = { useless: 0.1, most: 0.6 };
const TYPICAL_LOG_SECONDS = Math.log1p(30);
const TYPICAL_VIEWS = 3;
/** A tab left open says no more than a careful read does. */
const MAX_LOG_RATIO = 1.5;

/** @param spread The standard deviation of a visitor's ratings. */
export function hintsFrom(views: readonly PastView[], rated: Int32Array, correlation: number, spread: number): Hints {
  if (correlation < CORRELATIONS.useless) return NO_HINTS;
  const lengths = [...relativeLengths(views)].filter(([page]) => !rated.includes(page));
  return {
    pages: lengths.map(([page]) => page),
    deviations: lengths.map(([, length]) => (spread * length) / correlation),
    precision: correlation ** 2 / (1 - correlation ** 2),
  };
}

/** Over the pages that visitors both read and rated. */
export function readingCorrelation(readings: Iterable<Reading>, { visitors, rows }: RatingTable): number {
  if (visitors.size === 0) return ASSUMED_CORRELATION;
  const viewsByRow: PastView[][] = [];
  for (const { visitor, page, seconds } of readings) {
    const row = getKey(visitors, hashText(visitor));
    if (row === ABSENT) continue;
    viewsByRow[row] ??= [];
    viewsByRow[row].push({ page, seconds });
  }
  const sums = { pairs: 0, products: 0, lengths: 0, ratings: 0 };
  viewsByRow.forEach((views, row) => {
    const { pages, ratings } = ratedIn(rows, row);
    if (pages.length < 2) return;
    const mean = meanOf(ratings);
    const lengths = relativeLengths(views);
    for (const [place, page] of pages.entries()) {
      const length = lengths.get(page);
      if (length === undefined) continue;
      sums.pairs++;
      sums.products += length * (ratings[place] - mean);
      sums.lengths += length ** 2;
      sums.ratings += (ratings[place] - mean) ** 2;
    }
  });
  const seen = sums.products / Math.sqrt(sums.lengths * sums.ratings) || 0;
  const correlation = (sums.pairs * seen + ASSUMED_PAIRS * ASSUMED_CORRELATION) / (sums.pairs + ASSUMED_PAIRS);
  return Math.min(correlation, CORRELATIONS.most);
}

/** For each page, the logarithm of its longest reading over the visitor's usual one. */
function relativeLengths(views: readonly PastView[]): Map<PageId, number> {
  const logs = new Map<PageId, number>();
  // A view is stored with no seconds when it starts: that is not yet a bounce.
  for (const { page, seconds } of views)
    if (seconds) logs.set(page, Math.max(Math.log1p(seconds), logs.get(page) ?? 0));
  let sum = TYPICAL_VIEWS * TYPICAL_LOG_SECONDS;
  for (const log of logs.values()) sum += log;
  const usual = sum / (logs.size + TYPICAL_VIEWS);
  for (const [page, log] of logs) logs.set(page, clamp(log - usual, -MAX_LOG_RATIO, MAX_LOG_RATIO));
  return logs;
}

import { LRUCache } from "lru-cache";
import { hashText } from "../../core/hash.js";
import { ABSENT, getKey } from "../../core/key-table.js";
import type { PageId } from "../../core/page.js";
import { seededRandom } from "../../core/random.js";
import type { Catalogue } from "../catalogue/catalogue.js";
import { openAuto, type Profile } from "./auto/auto.js";
import { hintsFrom, type PastView } from "./auto/reading.js";
import { buildLooks, likenessOf } from "./looks.js";
import { createOwnRatings } from "./own-ratings.js";
import { pageFeatures } from "./page-features.js";
import { predictByPaper } from "./paper/paper.js";
import { buildRatingTable, NOTHING_RATED, type Rated, ratedIn, withRating } from "./rating-table.js";
import { type TasteData, trainOnTable } from "./train-taste.js";

export type { TasteData };

export const PREDICTORS = [
  "auto",
  "pearson",
  "color",
  "texture",
  "text",
  "categories",
  "combined",
  "extended",
] as const;
export type Predictor = (typeof PREDICTORS)[number];

export interface Taste {
  /** Some page has image features. If not, `likeness` is always NaN. */
  readonly hasImages: boolean;
  /** Someone had rated something when the model was trained. */
  readonly hasRatings: boolean;
  rate(visitor: string, page: PageId, rating: number): void;
  forget(visitor: string): void;
  ratingOf(visitor: string, page: PageId): number | undefined;
  hasRated(visitor: string): boolean;
  /** From 0 to 10, and never NaN, whatever the page numbers. A page that the visitor rated gets that rating, nearly. */
  predict(visitor: string | undefined, pages: readonly PageId[], predictor?: Predictor): Float64Array;
  /** How alike two pages' images look, from 0 to 1; NaN if either has none. */
  likeness(a: PageId, b: PageId): number;
}

/** A visitor's latest views. The traffic model holds them already, so they are not kept twice. */
export type HistoryOf = (visitor: string) => readonly PastView[];

/** How many of them to give. */
export const VIEWS_FOR_TASTE = 30;

const CACHE_BYTES = 16 * 1024 * 1024;
const BYTES_PER_ENTRY = 2000;
/** Beside this many ratings, reading times add too little to be worth a new fit after every page. */
const RATINGS_THAT_SUFFICE = 50;

export function emptyTaste(): TasteData {
  const random = seededRandom(0);
  const none = (name: string) => ({ name, width: 0, rows: buildRatingTable([]).rows });
  const labels = { categories: none("categories"), facets: [] };
  const features = { pageCount: 0, text: none("text"), labels, looks: buildLooks(new Map(), random) };
  return trainOnTable(buildRatingTable([]), features, { random });
}

export function openTaste(data: TasteData, catalogue: Catalogue, historyOf?: HistoryOf): Taste {
  const features = pageFeatures(catalogue, data);
  const profileFor = openAuto(data.auto, features);
  const withOwnRatings = createOwnRatings();
  const stranger = profileFor(NOTHING_RATED);
  const spread = Math.sqrt(data.auto.crowd.noise);
  /** All the ratings of each visitor who has changed any since training. */
  const changed = new Map<string, Rated>();
  const forgottenRows: number[] = [];
  const profiles = new LRUCache<string, { profile: Profile; readings: number }>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ profile }) => profile.size + BYTES_PER_ENTRY,
  });

  const rowOf = (visitor: string) => getKey(data.ratings.visitors, hashText(visitor));
  const ratedBy = (visitor: string) => changed.get(visitor) ?? ratedIn(data.ratings.rows, rowOf(visitor));

  function profileOf(visitor: string, rated: Rated): Profile {
    const views = (rated.pages.length < RATINGS_THAT_SUFFICE && historyOf?.(visitor)) || [];
    // A fingerprint of the reading times, to tell whether the cached profile still holds.
    const readings = views.reduce(
      (sum, { page, seconds }) => (seconds ? sum * 0.99 + seconds * (page + Math.PI) : sum),
      0,
    );
    if (rated.pages.length === 0 && readings === 0) return stranger;
    const cached = profiles.get(visitor);
    if (cached?.readings === readings) return cached.profile;
    const profile = profileFor(rated, hintsFrom(views, rated.pages, data.readingCorrelation, spread));
    profiles.set(visitor, { profile, readings });
    return profile;
  }

  return {
    hasImages: data.looks.histograms.length > 0,
    hasRatings: data.ratings.visitors.size > 0,
    rate(visitor, page, rating) {
      changed.set(visitor, withRating(ratedBy(visitor), page, rating));
      profiles.delete(visitor);
    },
    forget(visitor) {
      const row = rowOf(visitor);
      profiles.delete(visitor);
      if (row === ABSENT) changed.delete(visitor);
      else {
        changed.set(visitor, NOTHING_RATED);
        forgottenRows.push(row);
      }
    },
    ratingOf(visitor, page) {
      const { pages, ratings } = ratedBy(visitor);
      const place = pages.indexOf(page);
      // Single precision holds seven digits: 7.3 comes back as 7.3.
      return place < 0 ? undefined : Number(ratings[place].toPrecision(7));
    },
    hasRated: (visitor) => ratedBy(visitor).pages.length > 0,
    predict(visitor, pages, predictor = "auto") {
      const rated = visitor === undefined ? NOTHING_RATED : ratedBy(visitor);
      if (predictor === "auto") {
        return withOwnRatings(
          rated,
          pages,
          (visitor === undefined ? stranger : profileOf(visitor, rated)).predict(pages),
        );
      }
      const barred = [visitor === undefined ? ABSENT : rowOf(visitor), ...forgottenRows].filter(
        (row) => row !== ABSENT,
      );
      return withOwnRatings(rated, pages, predictByPaper(data.paper, features, { rated, barred }, pages, predictor));
    },
    likeness: (a, b) => likenessOf(data.looks, a, b),
  };
}

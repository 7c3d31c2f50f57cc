/** The experiments of Kohrs and Merialdo on a site's own ratings, as plain JSON. Errors are on the scale from 0 to 10. */
export interface RatingsReport {
  counts: { ratings: number; raters: number; ratedPages: number };
  /** Sentences for the reader, such as that the protocol was relaxed. */
  notes: string[];
  protocol: Protocol;
  /** Those that the site's content bears, then the baseline `visitor-mean`. */
  predictors: PredictorResult[];
  measures: MeasureResult[];
  /** The weights in `combined`, by `pearson` and by measure, averaged over the splits. They sum to 1. */
  mu: Record<string, number>;
  /** Raters left out of training, who then give some ratings. */
  newVisitor: ColdStart[];
  /** Pages that lost all their ratings; absent if that leaves nothing to predict. */
  newPage?: ColdStart;
  /** The same raters as in `newVisitor`, each alone on a site with no ratings. */
  emptySite: ColdStart[];
}

export interface Protocol {
  /** Visitors with more ratings than this take part. */
  moreThan: number;
  /** Set aside from each of them, in each split. */
  hidden: number;
  /** In each split. */
  visitors: number;
  splits: number;
  /** Corridor quality looks at this many first pages. */
  corridorLength: number;
}

export interface PredictorResult {
  name: string;
  /** Mean absolute error over all hidden ratings. */
  mae: number;
  /** Of `mae`, taking visitors as the independent units; absent with only one. */
  standardError?: number;
  rmse: number;
  /** Ten shares: of absolute errors in [0, 1), [1, 2), ... [9, 10]. */
  errorHistogram: number[];
  /**
   * The mean true rating of the first pages, when each visitor's hidden pages are put in predicted order: 0 for a
   * random order, 1 for the ideal one. Absent if every order is as good as any other.
   */
  corridorQuality?: number;
}

export interface MeasureResult {
  /** `color`, `texture`, `text` or `categories`. */
  name: string;
  /** Pairs of pages that one visitor rated, in ten equal bands of distance; empty bands are left out. */
  distances: { from: number; to: number; pairs: number; ratingDifference: number }[];
  /** The error of `extended`, with this measure's twins alone, at each θ; empty with too few ratings. */
  sweep: { theta: number; mae: number }[];
  /** The θ that training chose. This, `sweep` and `lambda` are averaged over the splits. */
  theta: number;
  /** The weights of the near, middle and far groups. */
  lambda: number[];
}

export interface ColdStart {
  /** Ratings that each visitor had given; absent where they keep all that they had. */
  given?: number;
  /** Ratings predicted. */
  cases: number;
  /** Mean absolute error, by the names in `predictors`. */
  mae: Record<string, number>;
}

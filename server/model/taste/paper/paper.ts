import { meanOf } from "../../../core/numbers.js";
import type { PageId } from "../../../core/page.js";
import { type WeightedRows, weightsOf } from "../../../core/sparse-rows.js";
import type { PageFeatures } from "../page-features.js";
import type { Rated } from "../rating-table.js";
import { groupMeans } from "./grouped.js";
import { contentMeasures } from "./measures.js";
import { mix } from "./mixture.js";
import { type Electorate, type Peers, pearson, peersOf } from "./pearson.js";
import { twinsOf } from "./twins.js";

export interface MeasureData {
  name: string;
  cuts: [number, number];
  /** The weights of the near, middle and far groups. */
  lambda: number[];
  /** Its weight in `combined`. */
  mu: number;
  theta: number;
  /** The mean absolute error of `extended`, with this measure's twins alone, at each θ tried. */
  sweep: { theta: number; error: number }[];
  neighbours: WeightedRows;
  twins: Peers;
}

/** What the predictors of Kohrs and Merialdo need. */
export interface PaperData {
  peers: Peers;
  siteMean: number;
  defaultCorrelation: number;
  /** The weight of `pearson` in `combined`. */
  mu: number;
  /** Whether there were ratings enough to fit μ, or the paper's values stand. */
  fitted: boolean;
  measures: MeasureData[];
}

export interface Asker {
  rated: Rated;
  /** Rows of the stored ratings that are out of date or the visitor's own. */
  barred: readonly number[];
}

/** @param predictor `pearson`, `combined`, `extended`, or the name of a content measure. */
export function predictByPaper(
  data: PaperData,
  features: PageFeatures,
  { rated, barred }: Asker,
  pages: ArrayLike<PageId>,
  predictor: string,
): Float64Array {
  const { peers, measures, defaultCorrelation } = data;
  if (rated.pages.length === 0) {
    return Float64Array.from(pages, (page) => {
      const ratings = weightsOf(peers.byPage, page);
      return ratings.length > 0 ? meanOf(ratings) : data.siteMean;
    });
  }
  const collaborate = (twins: Electorate[]) => pearson([{ peers, barred }, ...twins], rated, pages, defaultCorrelation);

  function byContent(name: string): number[] {
    const measure = contentMeasures(features).find((candidate) => candidate.name === name);
    const fit = measures.find((candidate) => candidate.name === name);
    if (!measure || !fit) return Array.from(pages, () => Number.NaN);
    return groupMeans(measure, fit.cuts, rated, pages).map((means) => mix(means, fit.lambda));
  }

  if (predictor === "pearson") return collaborate([]);
  if (predictor === "extended") {
    return collaborate(measures.flatMap((measure) => twinElectorates(measure, { rated, barred })));
  }
  if (predictor === "combined") {
    const parts = [collaborate([]), ...measures.map(({ name }) => byContent(name))];
    const mu = [data.mu, ...measures.map((measure) => measure.mu)];
    return Float64Array.from(pages, (_, index) =>
      mix(
        parts.map((part) => part[index]),
        mu,
      ),
    );
  }
  const mean = meanOf(rated.ratings);
  return Float64Array.from(byContent(predictor), (rating) => (Number.isNaN(rating) ? mean : rating));
}

/** The others' twins as they were stored, and the visitor's own from their ratings of this moment. */
function twinElectorates({ twins, neighbours, theta }: MeasureData, { rated, barred }: Asker): Electorate[] {
  const own = { offsets: Uint32Array.of(0, rated.pages.length), columns: rated.pages, weights: rated.ratings };
  return [
    { peers: twins, barred },
    { peers: peersOf(twinsOf(own, neighbours, theta)), barred: [] },
  ];
}

import type { PageId } from "../../core/page.js";
import type { Random } from "../../core/random.js";
import type { Rating } from "../../core/view.js";
import type { ImageFeatures } from "../../features/image/image-features.js";
import type { Network } from "../../network/network.js";
import type { Catalogue } from "../catalogue/catalogue.js";
import type { AutoData } from "./auto/auto.js";
import { type Reading, readingCorrelation } from "./auto/reading.js";
import { trainAuto } from "./auto/train-auto.js";
import { buildLabels, type LabelGroups } from "./labels.js";
import { buildLooks, type Looks } from "./looks.js";
import { type PageFeatures, pageFeatures } from "./page-features.js";
import type { PaperData } from "./paper/paper.js";
import { trainPaper } from "./paper/train-paper.js";
import { buildRatingTable, type RatingTable } from "./rating-table.js";

export interface TasteData {
  ratings: RatingTable;
  labels: LabelGroups;
  looks: Looks;
  auto: AutoData;
  paper: PaperData;
  /** Between a visitor's log reading times and their ratings. */
  readingCorrelation: number;
}

export interface TasteInput {
  /** Oldest first: a visitor's last rating of a page stands. */
  ratings: Iterable<Rating>;
  /** They tell how well reading time goes with ratings. Read once, and not at all where there are no ratings. */
  readings?: Iterable<Reading>;
  catalogue: Catalogue;
  network: Network;
  images: ReadonlyMap<PageId, ImageFeatures>;
  /** For `pearson`: the ρ of two visitors for whom it is undefined. Without it, such a peer is left out. */
  defaultCorrelation?: number;
  random: Random;
}

export function trainTaste(input: TasteInput): TasteData {
  return trainOnTable(buildRatingTable(input.ratings), describePages(input), input);
}

export function describePages({ catalogue, network, images, random }: Omit<TasteInput, "ratings">): PageFeatures {
  return pageFeatures(catalogue, { labels: buildLabels(catalogue, network), looks: buildLooks(images, random) });
}

/** For training many times on the same pages. */
export function trainOnTable(
  ratings: RatingTable,
  features: PageFeatures,
  { readings = [], defaultCorrelation = 0, random }: Pick<TasteInput, "readings" | "defaultCorrelation" | "random">,
): TasteData {
  return {
    ratings,
    labels: features.labels,
    looks: features.looks,
    auto: trainAuto(ratings.rows, features, random),
    paper: trainPaper(ratings.rows, features, defaultCorrelation, random),
    readingCorrelation: readingCorrelation(readings, ratings),
  };
}

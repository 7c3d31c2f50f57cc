import type { PageId } from "../../core/page.js";
import type { Random } from "../../core/random.js";
import type { Rating } from "../../core/view.js";
import type { ImageFeatures } from "../../features/image/image-features.js";
import type { Network } from "../../network/network.js";
import type { Catalogue } from "../catalogue/catalogue.js";
import { createTableBuilder } from "./rating-table.js";
import type { TasteData } from "./taste.js";

export interface Reading {
  visitor: string;
  page: PageId;
  seconds: number;
}

export interface TasteInput {
  /** Oldest first: a visitor's last rating of a page stands. */
  ratings: Iterable<Rating>;
  /** Oldest first. Read once, so it may be a generator. */
  readings: Iterable<Reading>;
  catalogue: Catalogue;
  network: Network;
  images: ReadonlyMap<PageId, ImageFeatures>;
  random: Random;
}

export function trainTaste(input: TasteInput): TasteData {
  const ratings = createTableBuilder((_, later) => later);
  for (const { visitor, page, rating } of input.ratings) ratings.add(visitor, page, rating);
  return { ratings: ratings.finish() };
}

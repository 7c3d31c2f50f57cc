import { seededRandom } from "../../core/random.js";
import type { Rating } from "../../core/view.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";
import type { TasteData } from "../../model/taste/taste.js";
import { trainTaste } from "../../model/taste/train-taste.js";
import type { Network } from "../../network/network.js";
import type { Store } from "../../store/store.js";
import { followAliases } from "../model/aliases.js";
import type { JobContext } from "./jobs.js";
import type { Images } from "./site-images.js";

// What the store holds, in the forms that learning and evaluation take.

export async function readRatings(store: Store, catalogue: Catalogue): Promise<Rating[]> {
  const { page: target } = followAliases(catalogue);
  const ratings: Rating[] = [];
  for await (const batch of store.log.ratings()) {
    for (const rating of batch) ratings.push({ ...rating, page: target(rating.page) });
  }
  return ratings;
}

export async function learnTaste(
  { store, config }: JobContext,
  site: { catalogue: Catalogue; network: Network; images: Images["features"] },
): Promise<TasteData> {
  const { page: target } = followAliases(site.catalogue);
  const ratings = await readRatings(store, site.catalogue);
  const readings = (await store.log.readingsOfRaters()).map((reading) => ({ ...reading, page: target(reading.page) }));
  return trainTaste({
    ...site,
    ratings,
    readings,
    defaultCorrelation: config.defaultCorrelation,
    random: seededRandom(1),
  });
}

import { type Content, NO_CONTENT } from "../../core/content.js";
import { areTwins } from "../../core/origins.js";
import type { PageId } from "../../core/page.js";
import { seededRandom } from "../../core/random.js";
import type { Rating } from "../../core/view.js";
import type { ImageFeatures } from "../../features/image/image-features.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";
import type { TasteData } from "../../model/taste/taste.js";
import { trainTaste } from "../../model/taste/train-taste.js";
import { createLogBuilder, type Log } from "../../model/traffic/log.js";
import { createReplay } from "../../model/traffic/replay.js";
import { emptyTraffic } from "../../model/traffic/traffic-data.js";
import type { Network } from "../../network/network.js";
import { LESSON_VIEWS } from "../../scorers/auto/learn/lessons.js";
import type { Stretch } from "../../store/log.js";
import type { Store } from "../../store/store.js";
import { followAliases } from "../model/aliases.js";
import type { JobContext } from "./jobs.js";

// What the store holds, in the forms that learning and evaluation take.

const MAX_IMAGE_BYTES = 20 * 1024 * 1024;

export async function readContent(store: Pick<Store, "contents">): Promise<Content> {
  const version = await store.contents.latest();
  if (!version) return NO_CONTENT;
  const { parseContent } = await import("../../config/content/parse-content.js");
  return parseContent(version.text, { known: "pending" }).content ?? NO_CONTENT;
}

export async function readLog(store: Store, catalogue: Catalogue, stretch: Stretch): Promise<Log> {
  const aliases = followAliases(catalogue);
  const builder = createLogBuilder();
  for await (const views of store.log.views(stretch)) {
    for (const view of views) builder.add(aliases.view(view));
  }
  for await (const impressions of store.log.impressions(stretch)) {
    for (const impression of impressions) builder.addImpression(aliases.impression(impression));
  }
  return builder.finish();
}

/**
 * The log's latest stretch, which is all that training looks into, and the counts of those before it. They are read one
 * by one, so that a build's memory does not grow with the log.
 */
export async function countUpToLatest(store: Store, catalogue: Catalogue, upTo: number, stretch = 2 * LESSON_VIEWS) {
  const stretches = await store.log.stretches(upTo, stretch);
  const earlier = emptyTraffic({ pages: catalogue.size, views: await store.log.viewCount() });
  let views = 0;
  for (;;) {
    const log = await readLog(store, catalogue, stretches.shift() as Stretch);
    views += log.size;
    if (stretches.length === 0) return { log, earlier, views };
    createReplay(log, earlier).advanceTo(log.size);
  }
}

export async function readRatings(store: Store, catalogue: Catalogue): Promise<Rating[]> {
  const { page: target } = followAliases(catalogue);
  const ratings: Rating[] = [];
  for await (const batch of store.log.ratings()) {
    for (const rating of batch) ratings.push({ ...rating, page: target(rating.page) });
  }
  return ratings;
}

export interface Images {
  features: Map<PageId, ImageFeatures>;
  /** Some were left for a later build. */
  pending: boolean;
}

/** Images come from the cache, from disk, or for at most `fetchTime` from the configured origins. */
export async function readImages(context: JobContext, catalogue: Catalogue, fetchTime: number): Promise<Images> {
  const { store, config, report } = context;
  const pages = Array.from({ length: catalogue.size }, (_, id) => ({ id, image: catalogue.image(id) })).filter(
    ({ id, image }) => image && catalogue.isEligible(id),
  );
  if (pages.length === 0) return { features: new Map(), pending: false };

  const { createFetcher } = await import("../../ingest/fetch/fetcher.js");
  const { describeImages } = await import("../../ingest/images/describe-images.js");
  const crawled = config.site.length > 0 ? ((await store.settings.read()).origins ?? []) : [];
  const origins = [...config.site, ...config.imageOrigins].map((url) => new URL(url).origin);
  origins.push(...crawled.filter((origin) => origins.some((given) => areTwins(origin, given))));
  const fetcher = createFetcher({ origins });
  const deadline = Date.now() + fetchTime;
  let pending = false;
  const features = await describeImages({
    pages,
    cache: store.images,
    async fetchBytes(url) {
      if (!origins.includes(new URL(url).origin)) return undefined;
      pending ||= Date.now() > deadline;
      if (pending) return undefined;
      const { status, body } = await fetcher.get(url, { maxBytes: MAX_IMAGE_BYTES });
      if (status !== 200) throw new Error(`the server answered ${status}`);
      return body;
    },
    onProgress: (done, total) => report({ stage: "Reading images", done, total }),
    onWarning: (warning) => report({ warning }),
  }).finally(fetcher.close);
  return { features, pending };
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

import { areTwins } from "../../core/origins.js";
import type { PageId } from "../../core/page.js";
import type { ImageFeatures } from "../../features/image/image-features.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";
import type { JobContext } from "./jobs.js";

const MAX_IMAGE_BYTES = 20 * 1024 * 1024;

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

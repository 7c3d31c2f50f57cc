import type { Catalogue } from "../../model/catalogue/catalogue.js";
import { createLogBuilder, type Log } from "../../model/traffic/log.js";
import { createReplay } from "../../model/traffic/replay.js";
import { emptyTraffic } from "../../model/traffic/traffic-data.js";
import { LESSON_VIEWS } from "../../scorers/auto/learn/lessons.js";
import type { Stretch } from "../../store/log.js";
import type { Store } from "../../store/store.js";
import { followAliases } from "../model/aliases.js";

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
 * by one, so that a build never holds a long log whole.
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

import { ABSENT } from "../../core/key-table.js";
import { listAt } from "./lists.js";
import { type Log, viewAt, visitorKeyAt, visitorNumberAt } from "./log.js";
import { recordView } from "./record-view.js";
import { emptyTraffic, openTraffic, type Traffic } from "./traffic.js";
import { NOBODY } from "./visit-key.js";

export interface Replay {
  traffic: Traffic;
  /** Adds the views with an index below `end` that are not in yet, and the impressions older than the last of them. */
  advanceTo(end: number): void;
}

/** Plays a log into empty traffic, which at each point knows nothing of what comes later. */
export function createReplay(log: Log, pages = 0): Replay {
  let viewsByVisitors = 0;
  for (let index = 0; index < log.size; index++) if (visitorNumberAt(log, index) !== ABSENT) viewsByVisitors++;
  const visitors = log.visitors.key.length;
  const traffic = openTraffic(
    emptyTraffic({ pages: Math.max(pages, log.pageCount), visitors, views: log.size, viewsByVisitors }),
  );
  const { impressions } = log;
  let index = 0;
  let shown = 0;

  function addImpressionsBefore(time: number): void {
    for (; shown < impressions.time.length && impressions.time[shown] < time; shown++) {
      const items = listAt(impressions.items, shown) ?? [];
      traffic.addImpression({ source: "recommendation", items, clicked: impressions.clicked[shown] });
    }
  }

  return {
    traffic,
    advanceTo(end) {
      for (; index < Math.min(end, log.size); index++) {
        addImpressionsBefore(log.time[index]);
        const visitKey = log.walker[index] === ABSENT ? NOBODY : log.walkers.key[log.walker[index]];
        recordView(traffic.data, viewAt(log, index), visitorKeyAt(log, index), visitKey);
      }
      if (end >= log.size) addImpressionsBefore(Number.POSITIVE_INFINITY);
    },
  };
}

import { giveWay } from "../../core/give-way.js";
import { listAt } from "./lists.js";
import { type Log, viewAt, visitKeyAt, visitorKeyAt } from "./log.js";
import { recordView } from "./record-view.js";
import { openTraffic, type Traffic } from "./traffic.js";
import { reservePages, type TrafficData } from "./traffic-data.js";

export interface Replay {
  traffic: Traffic;
  /** Adds the views with an index below `end` that are not in yet, and the impressions older than the last of them. */
  advanceTo(end: number): void;
}

/** Plays a log into counts, which at each point know nothing of what comes later. */
export function createReplay(log: Log, data: TrafficData): Replay {
  reservePages(data, log.pageCount);
  const traffic = openTraffic(data);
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
        giveWay();
        addImpressionsBefore(log.time[index]);
        recordView(data, viewAt(log, index), visitorKeyAt(log, index), visitKeyAt(log, index));
      }
      if (end >= log.size) addImpressionsBefore(Number.POSITIVE_INFINITY);
    },
  };
}

import { setImmediate as nextTurn } from "node:timers/promises";
import { topIndices } from "../../../core/arrays.js";
import type { PageId } from "../../../core/page.js";
import { DAY } from "../../../core/time.js";
import { type Look, pageRow, pathRow, positionRows, unlinkedPages } from "./look.js";
import type { ResultsReply } from "./replies.js";
import { seriesOf, unitFor } from "./series.js";

export const SHOWN_ROWS = 10;
const LEAST_SEEN = 20;

/** What the screen shows of a report. Each pass over all pages gets a turn of the event loop to itself. */
export async function summarize(look: Look): Promise<Omit<ResultsReply, "freshness" | "range" | "ranker">> {
  const { report, catalogue, days } = look;
  const { views, seen, clicks, sent } = report.pages;

  /** NaN leaves a page out. */
  async function top(count: number, scoreOf: (place: number) => number, pageAt = (place: number): PageId => place) {
    await nextTurn();
    const scores = new Float64Array(count);
    for (let place = 0; place < count; place++) scores[place] = scoreOf(pageAt(place));
    return topIndices(scores, SHOWN_ROWS).map((place) => pageRow(look, pageAt(place)));
  }
  const best = (scoreOf: (page: PageId) => number) => top(catalogue.size, scoreOf);
  const rateOf = (page: PageId) => (seen[page] >= LEAST_SEEN ? clicks[page] / seen[page] : Number.NaN);
  const mostRead = async (pages: PageId[]) => ({
    count: pages.length,
    rows: await top(
      pages.length,
      (page) => views[page],
      (place) => pages[place],
    ),
  });

  const unlinked = catalogue.links.columns.length > 0 ? unlinkedPages(catalogue) : undefined;
  return {
    latest: report.extent && report.extent.last * DAY,
    totals: report.totals,
    series: seriesOf(report.days, days, unitFor(days)),
    positions: positionRows(look),
    pages: {
      views: await best((page) => views[page] || Number.NaN),
      clicks: await best((page) => Math.max(clicks[page], sent[page]) || Number.NaN),
      best: await best(rateOf),
      // Of the pages that nobody clicked on, those whose box was seen most come first.
      worst: await best((page) => (rateOf(page) === 0 ? seen[page] : -rateOf(page))),
    },
    leastSeen: LEAST_SEEN,
    paths: report.paths.map((path) => pathRow(look, path)),
    arePathsPartial: report.arePathsPartial,
    unlinked: unlinked && { orphans: await mostRead(unlinked.orphans), deadEnds: await mostRead(unlinked.deadEnds) },
    drops: report.drops,
  };
}

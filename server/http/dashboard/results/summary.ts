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
  const pages = topPages(look);
  await nextTurn();
  const unlinked = catalogue.links.columns.length > 0 ? unlinkedPages(catalogue) : undefined;
  await nextTurn();
  return {
    latest: report.extent && report.extent.last * DAY,
    totals: report.totals,
    series: seriesOf(report.days, days, unitFor(days)),
    positions: positionRows(look),
    pages,
    leastSeen: LEAST_SEEN,
    paths: report.paths.map((path) => pathRow(look, path)),
    arePathsPartial: report.arePathsPartial,
    unlinked: unlinked && { orphans: mostRead(look, unlinked.orphans), deadEnds: mostRead(look, unlinked.deadEnds) },
    drops: report.drops,
  };
}

function topPages(look: Look): ResultsReply["pages"] {
  const { views, seen, clicks, sent } = look.report.pages;
  const { size } = look.catalogue;
  // NaN leaves a page out.
  const [byViews, byClicks, best, worst] = Array.from({ length: 4 }, () => new Float64Array(size).fill(Number.NaN));
  for (let page = 0; page < size; page++) {
    if (views[page] > 0) byViews[page] = views[page];
    if (clicks[page] + sent[page] > 0) byClicks[page] = Math.max(clicks[page], sent[page]);
    if (seen[page] < LEAST_SEEN) continue;
    best[page] = clicks[page] / seen[page];
    // Of the pages that nobody clicked on, those whose box was seen most come first.
    worst[page] = clicks[page] === 0 ? seen[page] : -best[page];
  }
  const top = (scores: Float64Array) => topIndices(scores, SHOWN_ROWS).map((page) => pageRow(look, page));
  return { views: top(byViews), clicks: top(byClicks), best: top(best), worst: top(worst) };
}

function mostRead(look: Look, pages: PageId[]) {
  const views = new Float64Array(pages.map((page) => look.report.pages.views[page]));
  return { count: pages.length, rows: topIndices(views, SHOWN_ROWS).map((place) => pageRow(look, pages[place])) };
}

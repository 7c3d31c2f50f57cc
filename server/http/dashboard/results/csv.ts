import { setImmediate as nextTurn } from "node:timers/promises";
import type { PageId } from "../../../core/page.js";
import { toCsv } from "../../../ingest/files/csv-cells.js";
import { type Look, pageRow, pathRow, positionRows, unlinkedPages } from "./look.js";
import type { CsvTable } from "./replies.js";
import { seriesOf } from "./series.js";

type Lines = Iterable<unknown[]>;

const LINES_PER_TURN = 250;
/** Without it, Excel takes UTF-8 for the system's code page. */
const BYTE_ORDER_MARK = "\uFEFF";

/** Empty where there is nothing to divide by. */
const ratio = (part: number, whole: number, digits = 4) => (whole > 0 ? Number((part / whole).toFixed(digits)) : "");

export const CSV_TABLES: Record<CsvTable, (look: Look) => Lines> = {
  *days({ report, days }) {
    yield [
      "day",
      "views",
      "views_from_box",
      "boxes_seen",
      "clicks",
      "click_rate",
      "seconds_after_box",
      "seconds_otherwise",
    ];
    for (const { time, views, boxViews, seen, clicks, ...reading } of seriesOf(report.days, days, "day").points) {
      const seconds = [
        ratio(reading.boxSeconds, reading.boxTimed, 1),
        ratio(reading.otherSeconds, reading.otherTimed, 1),
      ];
      yield [
        new Date(time).toISOString().split("T")[0],
        views,
        boxViews,
        seen,
        clicks,
        ratio(clicks, seen),
        ...seconds,
      ];
    }
  },

  *positions(look) {
    yield ["position", "seen", "clicks", "click_rate", "views_from_box"];
    for (const { position, seen, clicks, boxViews } of positionRows(look)) {
      yield [position, seen, clicks, ratio(clicks, seen), boxViews];
    }
  },

  pages(look) {
    const columns = Object.values(look.report.pages);
    const all = Array.from({ length: look.catalogue.size }, (_, page) => page);
    return pageLines(look, all, (page) => columns.some((counts) => counts[page] > 0));
  },

  *paths(look) {
    yield ["from_url", "from_title", "to_url", "to_title", "steps", "steps_by_box"];
    for (const path of look.report.paths) {
      const { from, to, steps, byBox } = pathRow(look, path);
      yield [from.url, from.title, to.url, to.title, steps, byBox];
    }
  },

  orphans: (look) => pageLines(look, unlinkedPages(look.catalogue).orphans),
  "dead-ends": (look) => pageLines(look, unlinkedPages(look.catalogue).deadEnds),
  drops: ({ report }) => [["reason", "events"], ...report.drops.map(({ reason, count }) => [reason, count])],
};

/** The most viewed first. */
function* pageLines(look: Look, pages: PageId[], isWanted = (_page: PageId) => true): Lines {
  yield [
    "url",
    "title",
    "views",
    "views_from_box",
    "boxes_seen",
    "clicks",
    "click_rate",
    "steps_out",
    "steps_out_by_box",
  ];
  const { size } = look.catalogue;
  // Sorting bare numbers, each a count and a page, is quick enough not to stall the host.
  const keys = new Float64Array(pages.map((page) => page - size * look.report.pages.views[page])).sort();
  for (const key of keys) {
    const number = ((key % size) + size) % size;
    if (!isWanted(number)) continue;
    const { page, views, boxViews, seen, clicks, stepsOut, sent } = pageRow(look, number);
    yield [page.url, page.title, views, boxViews, seen, clicks, ratio(clicks, seen), stepsOut, sent];
  }
}

export async function* csvText(lines: Lines): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK;
  const batch: unknown[][] = [];
  for (const line of lines) {
    if (batch.push(line) < LINES_PER_TURN) continue;
    yield toCsv(batch.splice(0));
    await nextTurn();
  }
  yield toCsv(batch);
}

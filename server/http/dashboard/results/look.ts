import type { PageId } from "../../../core/page.js";
import type { SparseRows } from "../../../core/sparse-rows.js";
import type { Core } from "../../../engine.js";
import type { Catalogue } from "../../../model/catalogue/catalogue.js";
import type { Path } from "../../../store/reports/paths.js";
import { type Days, dayOf } from "../../../store/reports/periods.js";
import type { Report } from "../../../store/reports/reports.js";
import { nameOf } from "../pages.js";
import type { PageRow, PathRow, PositionRow, Range } from "./replies.js";

/** A report, with the catalogue that names its pages. The screen and the CSV files are both made from one. */
export interface Look {
  report: Report;
  catalogue: Catalogue;
  days: Days;
}

export async function lookAt({ live, reports }: Core, range: Range, pathLimit: number): Promise<Look> {
  const { catalogue } = live.model;
  const today = dayOf(Date.now());
  const asked = range === "all" ? undefined : { first: today - Number(range) + 1, last: today };
  // Without the copy, the buffer of the whole catalogue would be cloned for the store's thread.
  const report = await reports.reports.read(asked, catalogue.directory.targets.slice(), pathLimit);
  return { report, catalogue, days: asked ?? report.extent ?? { first: today, last: today } };
}

export function pageRow({ report: { pages }, catalogue }: Look, page: PageId): PageRow {
  const count = (column: keyof typeof pages) => pages[column][page] ?? 0;
  return {
    page: nameOf(catalogue, page),
    views: count("views"),
    boxViews: count("boxViews"),
    seen: count("seen"),
    clicks: count("clicks"),
    sent: count("sent"),
    stepsOut: count("stepsOut"),
  };
}

export function pathRow({ catalogue }: Look, { from, to, steps, byBox }: Path): PathRow {
  return { from: nameOf(catalogue, from), to: nameOf(catalogue, to), steps, byBox };
}

export function positionRows({ report: { positions } }: Look): PositionRow[] {
  const { seen, clicks, boxViews } = positions;
  return Array.from({ length: Math.max(seen.length, boxViews.length) }, (_, place) => ({
    position: place + 1,
    seen: seen[place] ?? 0,
    clicks: clicks[place] ?? 0,
    boxViews: boxViews[place] ?? 0,
  })).filter((row) => row.seen + row.boxViews > 0);
}

/** The articles that no other article links to, and those that link to none. A listing's links do not count. */
export function unlinkedPages(catalogue: Catalogue): Record<"orphans" | "deadEnds", PageId[]> {
  function lacks(rows: SparseRows, page: PageId): boolean {
    for (let entry = rows.offsets[page]; entry < rows.offsets[page + 1]; entry++) {
      if (catalogue.isEligible(rows.columns[entry])) return false;
    }
    return true;
  }
  const [orphans, deadEnds]: PageId[][] = [[], []];
  for (let page = 0; page < catalogue.size; page++) {
    if (!catalogue.isEligible(page)) continue;
    if (lacks(catalogue.backlinks, page)) orphans.push(page);
    if (lacks(catalogue.links, page)) deadEnds.push(page);
  }
  return { orphans, deadEnds };
}

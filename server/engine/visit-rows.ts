import type { PageId } from "../core/page.js";
import type { VisitRow } from "../ingest/files/rows.js";
import type { StoredView } from "../store/log-records.js";

/** Nothing for a page outside the catalogue, whose address is never stored. */
export function toStoredView(row: VisitRow, find: (url: string) => PageId | undefined): StoredView | undefined {
  const page = find(row.url);
  if (page === undefined) return undefined;
  const pageOrNone = (url: string | null) => (url === null ? null : (find(url) ?? null));
  const { id, time, visitor, session, seconds, source, position, chain } = row;
  const from = row.from === undefined ? undefined : pageOrNone(row.from);
  return { id, page, time, visitor, session, from, seconds, source, position, chain, list: row.list?.map(pageOrNone) };
}

export function toVisitRow(view: StoredView, urlOf: (page: PageId) => string): VisitRow {
  const { page, from, list, ...fields } = view;
  const urlOrNone = (other: PageId | null) => (other === null ? null : urlOf(other));
  return { ...fields, url: urlOf(page), from: from === undefined ? from : urlOrNone(from), list: list?.map(urlOrNone) };
}

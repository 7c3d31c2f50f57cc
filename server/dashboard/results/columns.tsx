import type { PageRow } from "../../http/dashboard/results/replies.js";
import { PageLink } from "../components/page-link.js";
import type { Column } from "../components/table.js";
import { formatNumber, formatShare } from "../frame/format.js";

export const PAGE_COLUMN: Column<PageRow> = { title: "Page", cell: ({ page }) => <PageLink page={page} /> };

export const RATE_COLUMN: Column<{ clicks: number; seen: number }> = {
  title: "Click rate",
  cell: ({ clicks, seen }) => formatShare(clicks, seen),
  numeric: true,
};

export function countColumn<Name extends string>(title: string, name: Name): Column<Record<Name, number>> {
  return { title, cell: (row) => formatNumber(row[name]), numeric: true };
}

import { counted } from "../../core/words.js";
import { PARTS, type Part, type Report } from "../report.js";
import { type Block, prose, type Section } from "./blocks.js";
import { presentOrders } from "./orders.js";
import { presentRatings } from "./ratings.js";
import { presentSteps } from "./steps.js";

const TITLES: Record<Part, string> = {
  steps: "The next page",
  orders: "Lists that people put in order",
  ratings: "Ratings",
};

export function describeData({ stored: { pages, views, ratings, orderRows } }: Report): string {
  return [
    counted(pages, "page"),
    counted(views, "view"),
    counted(ratings, "rating"),
    counted(orderRows, "ordered item"),
  ].join(", ");
}

export function layOut({ steps, orders, ratings, missing }: Report): Section[] {
  const blocks = {
    steps: steps && presentSteps(steps),
    orders: orders && presentOrders(orders),
    ratings: ratings && presentRatings(ratings),
  };
  const sections = PARTS.map((part) => ({ title: TITLES[part], blocks: (blocks[part] ?? []).flatMap(withoutEmpty) }));
  const absent = { title: "Not evaluated", blocks: Object.values(missing).map((text) => prose("text", text)) };
  return [...sections, absent].filter((section) => section.blocks.length > 0);
}

function withoutEmpty(block: Block): Block[] {
  if (block.kind === "table") return block.rows.length > 0 ? [block] : [];
  if (block.kind !== "charts") return [block];
  const charts = block.charts.filter((chart) =>
    chart.kind === "bars" ? chart.bars.length > 0 : chart.points.length > 1,
  );
  return charts.length > 0 ? [{ ...block, charts }] : [];
}

import type { PageId } from "../../core/page.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";
import type { HistoryReply } from "../../protocol.js";
import type { VisitorData } from "../../store/visitors.js";
import { followAliases } from "../model/aliases.js";

/** A visitor's data as they, or the owner for them, may see and keep it. */
export function describeHistory({ views, ratings, lists, orders }: VisitorData, catalogue: Catalogue): HistoryReply {
  const { page: target } = followAliases(catalogue);
  const urlOf = (page: PageId | null | undefined) =>
    typeof page === "number" ? catalogue.url(target(page)) : undefined;
  const named = (page: PageId) => ({ url: catalogue.url(target(page)), title: catalogue.title(target(page)) });
  const iso = (time: number) => new Date(time).toISOString();
  return {
    views: views.map(({ page, time, seconds, source, from, position }) => {
      return { ...named(page), time: iso(time), seconds, source, from: urlOf(from), position };
    }),
    ratings: ratings.map(({ page, rating }) => ({ ...named(page), rating })),
    lists: lists.map(({ page, time, source, items, clicked }) => ({
      url: urlOf(page),
      time: iso(time),
      source,
      items: items.flatMap((item) => urlOf(item) ?? []),
      clicked: urlOf(clicked && items[clicked - 1]),
    })),
    orders: orders.map(({ list, item, rank }) => ({ list, item, rank })),
  };
}

import { groupBy } from "../../core/groups.js";
import type { Order } from "../../core/view.js";
import type { Model } from "../../model/model.js";
import { findItem, type Item } from "./items.js";
import type { OrdersReport } from "./report.js";

export interface OrderedList {
  visitor: string;
  name: string;
  /** In an order that owes nothing to the person's, so that no algorithm can gain by keeping it. */
  items: Item[];
  ranks: number[];
}

const EXAMPLES = 5;

export function gatherLists(
  orders: readonly Order[],
  site: Pick<Model, "catalogue" | "network">,
): { lists: OrderedList[] } & Pick<OrdersReport, "unknown" | "unusable"> {
  const rowsByList = groupBy(orders, ({ visitor, list }) => JSON.stringify([visitor, list]));

  const unknownNames = new Set<string>();
  let incomplete = 0;
  const lists = Array.from(rowsByList.values(), (rows): OrderedList => {
    const found = rows.map(({ item: name, rank }) => ({ name, rank, item: findItem(site, name) }));
    for (const { name, item } of found) if (!item) unknownNames.add(name);
    if (found.some(({ item }) => !item)) incomplete++;
    const known = found
      .flatMap(({ item, rank }) => (item ? [{ ...item, rank }] : []))
      .sort((a, b) => a.kind.localeCompare(b.kind) || a.id - b.id || a.rank - b.rank)
      // Two addresses of one page are one item, at the better rank.
      .filter(({ kind, id }, place, all) => all[place - 1]?.kind !== kind || all[place - 1].id !== id);
    const [{ visitor, list: name }] = rows;
    return { visitor, name, items: known.map(({ kind, id }) => ({ kind, id })), ranks: known.map(({ rank }) => rank) };
  });
  const usable = lists.filter(({ ranks }) => new Set(ranks).size > 1);
  return {
    lists: usable,
    unknown: { items: unknownNames.size, lists: incomplete, examples: [...unknownNames].slice(0, EXAMPLES) },
    unusable: lists.length - usable.length,
  };
}

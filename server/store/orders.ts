import type { Order } from "../core/view.js";
import { bulkInsert, lastByKey } from "./bulk.js";
import { digest } from "./digest.js";
import type { Database } from "./schema.js";

export const ORDER_COLUMNS = ["visitor", "list", "item", "rank"] as const;

const upsertOrders = bulkInsert(
  "orders",
  ["key", ...ORDER_COLUMNS],
  "on conflict (visitor, key) do update set rank = excluded.rank where excluded.rank <> orders.rank",
);

/** Counts the rows that were new or different. */
export function writeOrders(db: Database, orders: readonly Order[]): Promise<number> {
  const rows = orders.map(({ visitor, list, item, rank }) => [digest(`${list}\0${item}`), visitor, list, item, rank]);
  return upsertOrders(
    db,
    lastByKey(rows, ([key, visitor]) => `${key} ${visitor}`),
  );
}

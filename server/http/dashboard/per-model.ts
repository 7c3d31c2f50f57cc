import { LRUCache } from "lru-cache";
import { oncePer } from "../../core/once.js";
import { MINUTE } from "../../core/time.js";
import type { Model } from "../../model/model.js";

/** Keeps a result until the model is rebuilt, and for a minute at most, since live views change it too. */
export function perModel<Result extends object>(compute: (model: Model) => Result): (model: Model) => Result {
  const cacheOf = oncePer(
    (model: Model) =>
      new LRUCache<"result", Result>({ ttl: MINUTE, ttlAutopurge: true, max: 1, memoMethod: () => compute(model) }),
  );
  return (model) => cacheOf(model).memo("result");
}

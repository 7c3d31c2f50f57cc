import { LRUCache } from "lru-cache";
import { MINUTE } from "../../core/time.js";
import type { Model } from "../../model/model.js";

/** Keeps a result until the model is rebuilt, and for a minute at most, since live views change it too. */
export function perModel<Result extends object>(compute: (model: Model) => Result): (model: Model) => Result {
  const results = new WeakMap<Model, LRUCache<"result", Result>>();
  return (model) => {
    const kept =
      results.get(model) ?? new LRUCache({ ttl: MINUTE, ttlAutopurge: true, max: 1, memoMethod: () => compute(model) });
    results.set(model, kept);
    return kept.memo("result");
  };
}

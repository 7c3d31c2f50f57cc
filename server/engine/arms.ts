import { LRUCache } from "lru-cache";
import { type Assignment, assign } from "../core/experiment.js";
import { hashText } from "../core/hash.js";
import { once } from "../core/once.js";
import type { SharedState } from "./shared-state.js";

const REMEMBERED_VIEWS = 50_000;

export type Arms = ReturnType<typeof createArms>;

/**
 * Says which arm of the running experiment a page view is in. A view stays in the arm that it was first recorded in,
 * even if its reader agrees to be remembered meanwhile: only a box has a button for that, so to move or drop such
 * views would favour one arm.
 */
export function createArms(shared: SharedState) {
  const anonymousViews = once(() => new LRUCache<number, true>({ max: REMEMBERED_VIEWS }));

  function of(view: string | undefined, visitor: string | undefined): Assignment | undefined {
    const { experiment } = shared.settings;
    if (!experiment) return undefined;
    const unit = visitor && !(view && anonymousViews().has(hashText(view))) ? visitor : view;
    return unit ? assign(experiment, unit) : undefined;
  }

  return {
    of,

    /** The arm to store with a view. One that began before the experiment got its box from neither. */
    enter(view: string, visitor: string | undefined, began: number): string | undefined {
      const { experiment } = shared.settings;
      if (!experiment || began < experiment.started) return undefined;
      if (!visitor) anonymousViews().set(hashText(view), true);
      return of(view, visitor)?.arm;
    },
  };
}

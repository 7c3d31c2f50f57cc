import { topIndices } from "../core/arrays.js";
import { LIMITS } from "../core/limits.js";
import type { PageId } from "../core/page.js";
import { EASE_PAGES, type Ease } from "../model/ranker/ease.js";
import type { Scorer, Situation } from "./scorer.js";
import { votesThenPopular } from "./with-popular.js";

const TRAIL_PAGES = 12;
const sums = new Float32Array(EASE_PAGES);

/** What the visit's pages predict together, each counting only for what the others do not say. It holds until the next call. */
export function predictByEase({ pages, places, weights }: Ease, { page, trail }: Situation) {
  const size = pages.length;
  const placeOf = (other: PageId) => (other < places.length ? places[other] : -1);
  const rows = new Set(trail.slice(-TRAIL_PAGES).map(placeOf));
  if (page !== undefined) rows.add(placeOf(page));
  rows.delete(-1);
  if (rows.size === 0) return undefined;
  sums.fill(0);
  for (const row of rows) for (let place = 0; place < size; place++) sums[place] += weights[row * size + place];
  return {
    /** Negative where the visit speaks against a page. */
    of: (other: PageId) => (placeOf(other) < 0 ? 0 : sums[places[other]]),
    best: (count: number) =>
      topIndices(sums, count, size)
        .filter((place) => sums[place] > 0)
        .map((place) => pages[place]),
  };
}

/** EASE by itself, as a rival for `auto`'s learners. */
export const ease: Scorer = (model, situation, allows) => {
  const prediction = predictByEase(model.ranker.patterns.ease, situation);
  return votesThenPopular(model, allows, {
    name: "predicted from the visit's pages (EASE)",
    reason: { kind: "read-together" },
    pages: prediction?.best(LIMITS.boxItems) ?? [],
    votesFor: (page) => Math.max(prediction?.of(page) ?? 0, 0),
  });
};

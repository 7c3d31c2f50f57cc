import { clamp } from "../core/numbers.js";
import type { PageId } from "../core/page.js";
import type { Model } from "../model/model.js";
import type { Opinion } from "../scorers/scorer.js";
import { fillPages } from "./fill.js";
import type { Gate } from "./gate.js";
import type { Query } from "./query.js";
import { firstAllowed, shortlist } from "./shortlist.js";

/** How many of its newest pages a boost brings in. */
const BOOSTED_CANDIDATES = 30;
/** Leaves room for pins above it. */
const MAX_SCORE = 1e300;

/** The scored candidates. */
export interface Pool {
  pages: PageId[];
  /** The scorer's own, NaN where it has none. Pages beyond this list's end came from the fill. */
  opinions: number[];
  /** After boosts. NaN for a page that does not compete. */
  scores: number[];
  /** A score below every positive opinion, for the page at this place in the fill. */
  fillScore(place: number): number;
}

export function scorePool(model: Model, opinion: Opinion, gate: Gate, query: Query): Pool {
  const { box } = gate;
  let pages = opinion.candidates();
  if (box.boosts.length > 0) pages = [...new Set([...pages, ...boostedPages(model, gate, query)])];
  // Copied, since a scorer may hand over a longer buffer that it uses again.
  const given = opinion.score(pages);
  const opinions = pages.map((_, index) => given[index]);
  const scores: number[] = [];
  let lowest = Number.POSITIVE_INFINITY;
  for (let index = 0; index < pages.length; index++) {
    const score = clamp(opinions[index], 0, MAX_SCORE);
    if (score > 0 && score < lowest) lowest = score;
    scores.push(score);
  }
  const fillScore = (place: number) => (Number.isFinite(lowest) ? lowest : 1) * (10 / (11 + place));
  if (box.boosts.length === 0) return { pages, opinions, scores, fillScore };

  // The fill competes too, or a page that was pushed down would still lead it, and a boosted one never pass it.
  const inPool = new Set(pages);
  const isNew = (page: PageId) => !inPool.has(page) && gate.allows(page) && Boolean(inPool.add(page));
  const fill = firstAllowed(fillPages(model, gate, query), 2 * query.limit, isNew);
  pages = [...pages, ...fill];
  scores.push(...fill.map((_, place) => fillScore(place)));
  const boosted = pages.map((page, index) => {
    const boost = box.boostOf(page);
    const score = boost > 1 && !(scores[index] > 0) ? fillScore(fill.length) : scores[index];
    return Math.min(score * boost, MAX_SCORE);
  });
  return { pages, opinions, scores: boosted, fillScore: (place) => fillScore(fill.length + 1 + place) };
}

function boostedPages({ network }: Model, gate: Gate, { now }: Query): PageId[] {
  return gate.box.boosts.flatMap(({ index, source, boosted }) => {
    if (!boosted || (source.by ?? 1) <= 1) return [];
    const pages = shortlist(`boost ${index}`, boosted().newest(), gate, network, gate.box.earliest(now));
    return firstAllowed(pages, BOOSTED_CANDIDATES, gate.allows);
  });
}

/** The places of the scores, best first, found one at a time since a box needs few. Ties keep their order. */
export function* bestFirst(scores: readonly number[]): Generator<number> {
  const left = scores.slice();
  for (;;) {
    let best = -1;
    let highest = -1;
    for (let index = 0; index < left.length; index++) {
      if (left[index] > highest) {
        highest = left[index];
        best = index;
      }
    }
    if (best < 0) return;
    left[best] = Number.NaN;
    yield best;
  }
}

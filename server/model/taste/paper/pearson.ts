import { clamp, meanOf } from "../../../core/numbers.js";
import type { PageId } from "../../../core/page.js";
import { columnCount, transpose, type WeightedRows, weightsOf } from "../../../core/sparse-rows.js";
import { HIGHEST_RATING, LOWEST_RATING, type Rated } from "../rating-table.js";

/** Raters, real or artificial, to compare a visitor with. */
export interface Peers {
  /** For each page its raters, weighted by their ratings. */
  byPage: WeightedRows;
  /** Over all of a rater's ratings. */
  means: Float64Array;
}

export interface Electorate {
  peers: Peers;
  /** Rows that have no vote, such as the visitor's own. */
  barred: Iterable<number>;
}

/** Below this, a sum of squared deviations is rounding error. */
const NO_SPREAD = 1e-12;

export function peersOf(byVisitor: WeightedRows): Peers {
  const means = Float64Array.from({ length: byVisitor.offsets.length - 1 }, (_, row) =>
    meanOf(weightsOf(byVisitor, row)),
  );
  return { byPage: transpose(byVisitor, columnCount(byVisitor)), means };
}

/**
 * Kohrs and Merialdo, section 3.1: the visitor's mean, plus the ρ-weighted deviations of all who rated the page.
 * It divides by Σ|ρ|, since the paper's Σρ can be zero or negative. NaN for a visitor without ratings.
 *
 * @param defaultCorrelation Stands in where ρ is undefined. At 0, such a peer is left out.
 */
export function pearson(
  electorates: readonly Electorate[],
  rated: Rated,
  pages: ArrayLike<PageId>,
  defaultCorrelation: number,
): Float64Array {
  const mean = meanOf(rated.ratings);
  const sums = new Float64Array(pages.length);
  const totals = new Float64Array(pages.length);
  for (const { peers, barred } of electorates) {
    const { offsets, columns, weights } = peers.byPage;
    const rho = correlations(peers, rated, mean, defaultCorrelation);
    for (const row of barred) rho[row] = 0;
    for (let index = 0; index < pages.length; index++) {
      const page = pages[index];
      if (page < 0 || page + 1 >= offsets.length) continue;
      for (let at = offsets[page]; at < offsets[page + 1]; at++) {
        const peer = columns[at];
        sums[index] += rho[peer] * (weights[at] - peers.means[peer]);
        totals[index] += Math.abs(rho[peer]);
      }
    }
  }
  return sums.map((sum, index) => clamp(mean + (sum / totals[index] || 0), LOWEST_RATING, HIGHEST_RATING));
}

function correlations({ byPage, means }: Peers, rated: Rated, mean: number, otherwise: number): Float64Array {
  const { offsets, columns, weights } = byPage;
  const products = new Float64Array(means.length);
  const ownSquares = new Float64Array(means.length);
  const peerSquares = new Float64Array(means.length);
  for (const [place, page] of rated.pages.entries()) {
    if (page + 1 >= offsets.length) continue;
    const own = rated.ratings[place] - mean;
    for (let at = offsets[page], end = offsets[page + 1]; at < end; at++) {
      const peer = columns[at];
      const theirs = weights[at] - means[peer];
      products[peer] += own * theirs;
      ownSquares[peer] += own * own;
      peerSquares[peer] += theirs * theirs;
    }
  }
  for (let peer = 0; peer < means.length; peer++) {
    const spread = ownSquares[peer] * peerSquares[peer];
    products[peer] = spread > NO_SPREAD ? products[peer] / Math.sqrt(spread) : otherwise;
  }
  return products;
}

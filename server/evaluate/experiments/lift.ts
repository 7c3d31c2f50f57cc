/** An arm's views, and those that led on, summed over independent groups of the units that were assigned. */
interface Arm {
  views: ArrayLike<number>;
  onward: ArrayLike<number>;
}

export interface Comparison {
  /** `share` is `onward / views`, but with less weight on very heavy visitors; 0 without views. */
  arms: { views: number; onward: number; share: number }[];
  /** The challenger's share of views that led on, relative to the control's: 0.1 is a tenth more. */
  lift?: { estimate: number; low: number; high: number };
  /** `close`: neither is ahead, and the interval is narrow enough to have shown a lift that matters. */
  verdict: "control" | "challenger" | "close" | "undecided";
  /** While undecided: about how many more views would tell a lift of this size from none. */
  needed?: { views: number; lift: number };
}

const ALPHA = 0.05;
/** The size of log lift for which the interval closes in soonest. It has no bearing on validity. */
const EXPECTED_EFFECT = 0.1;
const SMALLEST_LIFT = 0.05;
// The interval rests on a normal approximation, which needs this much in each arm.
const LEAST_GROUPS = 100;
const LEAST_OUTCOMES = 30;
/** A group weighs at most this many median groups. Else a site's own staff would drown out its readers. */
const HEAVIEST_GROUP = 3;

interface Group {
  views: number;
  onward: number;
}

/** Compares the shares of views that led on, with a 95% interval that holds at every look at once. */
export function compareArms(control: Arm, challenger: Arm): Comparison {
  const groups = [groupsOf(control), groupsOf(challenger)];
  const sizes = new Float64Array(groups.flat().map(({ views }) => views)).sort();
  const both = groups.map((each) => summarize(each, HEAVIEST_GROUP * sizes[sizes.length >> 1]));
  const arms = both.map(({ views, onward, share }) => ({ views, onward, share }));
  const views = arms[0].views + arms[1].views;
  const variance = both[0].variance + both[1].variance;

  if (!both.every(({ isEnough }) => isEnough) || !(variance > 0 && Number.isFinite(variance))) {
    // As if every view were a unit of its own, and with a share of a third until there are views to say otherwise.
    const share = (arms[0].onward + arms[1].onward + 10) / (views + 30);
    return { arms, verdict: "undecided", needed: neededFor(EXPECTED_EFFECT, (4 * (1 - share)) / share, views) };
  }

  const effect = Math.log(arms[1].share / arms[0].share);
  const margin = marginOf(variance);
  const lift = { estimate: Math.expm1(effect), low: Math.expm1(effect - margin), high: Math.expm1(effect + margin) };
  if (Math.abs(effect) > margin) return { arms, lift, verdict: effect > 0 ? "challenger" : "control" };
  if (margin <= Math.log1p(SMALLEST_LIFT)) return { arms, lift, verdict: "close" };
  const sought = Math.abs(effect) > Math.log1p(SMALLEST_LIFT) ? lift.estimate : SMALLEST_LIFT;
  return { arms, lift, verdict: "undecided", needed: neededFor(sought, variance * views, views) };
}

function groupsOf({ views, onward }: Arm): Group[] {
  const groups: Group[] = [];
  for (let group = 0; group < views.length; group++) {
    if (views[group] > 0) groups.push({ views: views[group], onward: onward[group] });
  }
  return groups;
}

/** The variance is that of the log share, by the jackknife, which leaves out one group at a time. */
function summarize(groups: Group[], heaviest: number) {
  const weighted = groups.map(({ views, onward }) => {
    const weight = Math.min(1, heaviest / views);
    return { views: views * weight, onward: onward * weight };
  });
  const all = sumOf(weighted);
  const share = all.onward / all.views || 0;
  let variance = 0;
  for (const { views, onward } of weighted)
    variance += Math.log((all.onward - onward) / (all.views - views) / share) ** 2;
  const isEnough = groups.length >= LEAST_GROUPS && Math.min(all.onward, all.views - all.onward) >= LEAST_OUTCOMES;
  return { ...sumOf(groups), share, variance, isEnough };
}

/**
 * Robbins's normal-mixture confidence sequence. For an estimate with variance V, and effects mixed over N(0, τ²),
 * the likelihood ratio is a martingale that ever passes 1/α with a chance of at most α. Solved for the effect:
 * margin² = V·(V + τ²)/τ² · (2·ln(1/α) + ln((V + τ²)/V)).
 */
function marginOf(variance: number): number {
  const spread = variance + EXPECTED_EFFECT ** 2;
  return Math.sqrt(((variance * spread) / EXPECTED_EFFECT ** 2) * (Math.log(spread / variance) - 2 * Math.log(ALPHA)));
}

/** Takes the variance to fall in proportion to the views. */
function neededFor(lift: number, varianceOfOneView: number, views: number): Comparison["needed"] {
  let total = Math.max(views, 100);
  do total *= 1.05;
  while (marginOf(varianceOfOneView / total) > Math.abs(Math.log1p(lift)));
  return { views: Number(Math.ceil(total - views).toPrecision(2)), lift };
}

function sumOf(groups: Group[]): Group {
  const sum = { views: 0, onward: 0 };
  for (const { views, onward } of groups) {
    sum.views += views;
    sum.onward += onward;
  }
  return sum;
}

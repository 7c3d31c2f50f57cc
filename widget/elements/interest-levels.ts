/** Marks only stand out while they are few: a share of the links, up to a number. */
const HIGH = { share: 0.15, most: 5 };
const HIGH_OR_MEDIUM = { share: 0.35, most: 12 };

/** A level for each predicted rating. Equal ratings get equal levels, and none where too many are equal. */
export function interestLevels(ratings: (number | null)[]): ("high" | "medium" | undefined)[] {
  const best = ratings.filter((rating) => rating !== null).sort((a, b) => b - a);
  const barOf = ({ share, most }: typeof HIGH) => best[Math.min(Math.ceil(best.length * share), most)] ?? Infinity;
  const [high, medium] = [barOf(HIGH), barOf(HIGH_OR_MEDIUM)];
  return ratings.map((rating) => (rating === null || rating <= medium ? undefined : rating > high ? "high" : "medium"));
}

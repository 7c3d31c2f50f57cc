/** What a feature may be given as, in a reason. */
export const CAUSES = [
  "next-step",
  "read-together",
  "linked",
  "links-here",
  "much-linked",
  "similar",
  "looks-similar",
  "category",
  "because-read",
  "interest",
  "rated",
  "trending",
  "popular",
  "new",
  "custom",
] as const;
export type Cause = (typeof CAUSES)[number];

/** A number from 0 up about a candidate. Learners see it as ln(1 + value / unit). */
export interface Feature {
  name: string;
  unit: number;
  /** Its weight on a site with no traffic, and what training starts from and is drawn towards. */
  prior: number;
  /** A place in `CAUSES`, or -1. */
  cause: number;
}

const feature = (name: string, unit: number, prior: number, cause?: Cause): Feature => ({
  name,
  unit,
  prior,
  cause: cause ? CAUSES.indexOf(cause) : -1,
});

/** Cheap enough to measure for every candidate. */
const SCREENING = {
  steps: feature("steps from this page", 1, 1.1, "next-step"),
  stepShare: feature("share of steps from this page", 0.01, 0, "next-step"),
  usualStep: feature("the usual step from this page", 0.25, 4, "next-step"),
  stepsHour: feature("steps from this page, last hour", 0.5, 0, "next-step"),
  stepsDay: feature("steps from this page, last day", 0.5, 0, "next-step"),
  later: feature("read after this page", 0.005, 0.1, "read-together"),
  earlier: feature("read before this page", 0.005, 0.05, "read-together"),
  together: feature("read with this page, last hours", 0.5, 0, "read-together"),
  laterThanTrail: feature("read after the trail", 0.005, 0.1, "read-together"),
  earlierThanTrail: feature("read before the trail", 0.005, 0, "read-together"),
  togetherWithTrail: feature("read with the trail, last hours", 0.5, 0, "read-together"),
  votes: feature("in similar visits", 0.01, 0.05, "read-together"),
  closeVotes: feature("in very similar visits", 0.02, 0.1, "read-together"),
  freshVotes: feature("in the latest similar visits", 0.01, 0, "read-together"),
  nextVotes: feature("next in very similar visits", 0.05, 0.1, "next-step"),
  sameWay: feature("next after the same two pages", 0.05, 0.1, "next-step"),
  ease: feature("predicted from the visit's pages (EASE)", 0.01, 0.1, "read-together"),
  easeAgainst: feature("spoken against by the visit's pages (EASE)", 0.01, 0),
  views: feature("share of views", 1e-4, 0.1, "popular"),
  viewsTenMinutes: feature("share of views, last ten minutes", 1e-3, 0, "trending"),
  viewsHour: feature("share of views, last hour", 1e-3, 0, "trending"),
  viewsDay: feature("share of views, last day", 5e-4, 0.05, "trending"),
  viewsMonth: feature("share of views, last month", 2e-4, 0, "popular"),
  arrivalShare: feature("share of its views reached from the site", 0.05, 0, "popular"),
  freshArrivals: feature("reached from the site, last hour", 1e-3, 0, "trending"),
  age: feature("age in hours", 0.5, 0, "new"),
  lead: feature("hours by which it is newer than the traffic", 0.25, 0, "new"),
  linked: feature("linked from this page", 1, 4, "linked"),
  linkPlace: feature("earliness of the link", 0.1, 0.05, "linked"),
  linkAppeal: feature("appeal of the link", 0.2, 0.3, "linked"),
  smoothedShare: feature("likely share of steps, judged by the links too", 0.002, 0, "next-step"),
  passedOver: feature("linked from the trail", 1, -0.4),
  backlinks: feature("pages that link to it", 1, 0.4, "much-linked"),
  ubiquity: feature("linked from much of the site", 0.03, -2.6),
  closeText: feature("among the most similar texts", 0.1, 0.3, "similar"),
  sharedCategory: feature("shared categories", 0.1, 0.15, "category"),
  trailCategory: feature("share of the trail in its categories", 0.1, 0.25, "interest"),
  pastCategory: feature("share of earlier reading in its categories", 0.1, 0.4, "interest"),
  likeReading: feature("text like what the reader read", 0.03, 0.2, "because-read"),
  withReading: feature("read with what the reader read", 0.005, 0.1, "because-read"),
  readBefore: feature("read in an earlier visit", 0.3, -2),
  ownStep: feature("the reader's own step from this page", 1, 0),
};

/** Measured for the shortlist only. The last few are the same for all candidates, and tell trees what to trust. */
const INSPECTING = {
  twoSteps: feature("two steps from this page", 0.002, 0, "read-together"),
  stepsFromSimilar: feature("steps from similar pages", 0.002, 0.05, "read-together"),
  stepsFromPrevious: feature("share of steps from the page before", 0.01, 0, "read-together"),
  lift: feature("read with this page more than by chance", 1, 0, "read-together"),
  departureShare: feature("share of its readers who went on", 0.1, 0),
  readingTime: feature("usual reading time in seconds", 10, 0.2),
  clickAppeal: feature("clicks in the box, corrected for position", 0.1, 0.5, "popular"),
  linksHere: feature("links to this page", 1, 0.5, "links-here"),
  linksToTrail: feature("links to the trail", 1, 0.2),
  sharedLinks: feature("links shared with this page", 0.05, 0, "similar"),
  sharedTrailLinks: feature("links shared with the trail", 0.05, -0.1),
  outlinks: feature("its links", 1, 0.1),
  text: feature("text similarity", 0.05, 0.5, "similar"),
  previousText: feature("text similarity to the page before", 0.05, 0.3, "because-read"),
  trailText: feature("text similarity to the trail", 0.05, 0.25, "because-read"),
  keyTerm: feature("weight of its key words on this page", 0.01, 0.1, "similar"),
  trailKeyTerm: feature("weight of its key words in the trail", 0.01, 0, "because-read"),
  relation: feature("relation in the network", 1, 0.05, "category"),
  nearness: feature("nearness in the network", 0.1, 0.1, "category"),
  likeness: feature("image likeness", 0.5, 1.5, "looks-similar"),
  interest: feature("interest by the reader's profile", 0.2, 0.6, "interest"),
  disinterest: feature("disinterest by the reader's profile", 0.2, -0.6),
  dateGap: feature("hours between its date and this page's", 1, 0),
  trailLength: feature("length of the trail", 1, 0),
  pastLength: feature("earlier views by the reader", 1, 0),
  departures: feature("all steps from this page", 1, 0),
  pageLinks: feature("links on this page", 1, 0),
};

const BUILT_IN = { ...SCREENING, ...INSPECTING };

/** Each built-in feature's number. */
export const F = Object.fromEntries(Object.keys(BUILT_IN).map((key, number) => [key, number])) as Record<
  keyof typeof BUILT_IN,
  number
>;

export const BUILT_IN_COUNT = Object.keys(BUILT_IN).length;

/** The built-in features, then one for each of the site's own scorers, whose value is a share of its best score. */
export function featuresWith(scorerNames: readonly string[]): Feature[] {
  return [...Object.values(BUILT_IN), ...scorerNames.map((name) => feature(`scorer ${name}`, 0.1, 0.5, "custom"))];
}

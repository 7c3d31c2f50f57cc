import { topIndices } from "../../core/arrays.js";
import type { PageId } from "../../core/page.js";
import type { Reason } from "../../core/reason.js";
import { DAY, HOUR } from "../../core/time.js";
import { LEAST_SIMILARITY } from "../../features/text/text-index.js";
import { networkReason } from "../network-reason.js";
import { BUILT_IN_COUNT, CAUSES, type Cause, F } from "./features.js";
import type { Scene } from "./scene.js";
import { readPages } from "./signals/reading.js";
import type { Survey } from "./survey.js";

// Below these, a reason would claim too much.
const LEAST_LIKENESS = 0.5;
const LEAST_BACKLINKS = 5;
const LEAST_VIEWS = 5;
const LEAST_TREND = 0.004;
const OLDEST_NEW = (7 * DAY) / HOUR;
const TOGETHER = [F.later, F.earlier, F.votes, F.laterThanTrail, F.earlierThanTrail];
const RATED = CAUSES.indexOf("rated");
const totals = new Float64Array(CAUSES.length);

/** Of the claims that are true of a candidate, the one whose features did most for its score. */
export function reasonFor(survey: Survey, slot: number, credits: Float64Array, ratingCredit: number): Reason {
  totals.fill(0);
  totals[RATED] = ratingCredit > 0 ? ratingCredit : Number.NaN;
  for (const feature of survey.sheet.measured) {
    const { cause } = survey.features[feature];
    if (cause >= 0) totals[cause] += credits[feature];
  }
  for (;;) {
    const [strongest] = topIndices(totals, 1);
    if (strongest === undefined) return { kind: "more" };
    const reason = claim(CAUSES[strongest], survey, slot, credits);
    if (reason) return reason;
    totals[strongest] = Number.NaN;
  }
}

function claim(
  cause: Cause,
  { sheet, scene, opinions }: Survey,
  slot: number,
  credits: Float64Array,
): Reason | undefined {
  const { catalogue, network, taste, traffic } = scene.model;
  const page = sheet.pages[slot];
  const value = (feature: number) => sheet.value(feature, slot);
  const given = <Kind>(kind: Kind, holds: boolean) => (holds ? { kind } : undefined);
  switch (cause) {
    case "next-step":
      return given(cause, value(F.steps) > 0);
    case "read-together":
      return given(cause, TOGETHER.some(value));
    case "linked":
      return given(cause, value(F.linked) > 0);
    case "links-here":
      return given(cause, value(F.linksHere) > 0);
    case "much-linked":
      return given(cause, value(F.backlinks) >= LEAST_BACKLINKS);
    case "similar":
      return given(cause, Math.max(value(F.text), value(F.closeText)) >= LEAST_SIMILARITY);
    case "looks-similar":
      return given(cause, taste.likeness(scene.page, page) >= LEAST_LIKENESS);
    case "popular":
      return given(cause, traffic.views(page) >= LEAST_VIEWS);
    case "trending":
      return given(cause, Math.max(value(F.viewsHour), value(F.viewsDay)) >= LEAST_TREND);
    case "new":
      return given(cause, catalogue.published(page) !== undefined && value(F.age) < OLDEST_NEW);
    case "rated":
      return { kind: cause };
    case "category":
      return networkReason(network, scene.situation.page, page);
    case "interest":
      return interestIn(scene, page);
    case "because-read":
      return becauseRead(scene, page);
    case "custom": {
      const own = opinions.map((_, number) =>
        value(BUILT_IN_COUNT + number) > 0 ? credits[BUILT_IN_COUNT + number] : 0,
      );
      const most = Math.max(...own);
      const reason = most > 0 ? opinions[own.indexOf(most)].reason(page) : undefined;
      return reason?.kind === "more" ? undefined : reason;
    }
  }
}

/** The candidate's category that the reader has read most of. One page is no interest yet, so it is named itself. */
function interestIn({ model: { network }, trail, past }: Scene, page: PageId): Reason | undefined {
  const read = [...new Set([...trail, ...past.map((view) => view.page)])].filter((other) => other !== page);
  let best: { category: number; pages: PageId[] } | undefined;
  for (const category of network.categoriesOf(page)) {
    const pages = read.filter((other) => network.categoriesOf(other).includes(category));
    if (pages.length > (best?.pages.length ?? 0)) best = { category, pages };
  }
  if (!best) return undefined;
  return best.pages.length > 1
    ? { kind: "interest", category: best.category }
    : { kind: "because-read", page: best.pages[0] };
}

/** The page of the reader's that is most like the candidate. */
function becauseRead(scene: Scene, page: PageId): Reason | undefined {
  let best: Reason | undefined;
  let most = 0;
  for (const { page: read, weight } of readPages(scene)) {
    const similarity = read === page ? 0 : scene.model.catalogue.text.similarity(page, read);
    if (similarity < LEAST_SIMILARITY || weight * similarity <= most) continue;
    best = { kind: "because-read", page: read };
    most = weight * similarity;
  }
  return best;
}

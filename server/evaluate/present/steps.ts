import { counted, moment } from "../../core/words.js";
import { LEAST_UNITS } from "../bootstrap.js";
import { LEAST_CASES } from "../steps/evaluate-steps.js";
import { SEGMENTS, type Segment, type StepsReport } from "../steps/report.js";
import { type Bars, type Block, cell, fixed, type Prose, percent, points, prose } from "./blocks.js";

const SEGMENT_TITLES: Record<Segment, string> = {
  new: "New",
  returning: "Returning",
  anonymous: "Without id",
  linked: "Linked",
  unlinked: "Not linked",
};
/** From this share up, clicks in the box tilt the comparison. */
const MANY_BOX_CLICKS = 0.05;

export function presentSteps(report: StepsReport): Block[] {
  const { algorithms, limit } = report;
  const segments = SEGMENTS.filter((segment) => report.segments[segment] > 0);
  const bars = (title: string, figure: "hitRate" | "coverage"): Bars => {
    return {
      kind: "bars",
      title,
      format: percent,
      bars: algorithms.map((each) => ({ name: each.name, ...each[figure] })),
    };
  };
  const reach = Math.max(
    ...algorithms.flatMap((each) => Object.values(each.segments).map(({ value, high }) => high ?? value)),
  );
  return [
    verdictOf(report),
    prose("text", methodOf(report)),
    ...warningsOf(report).map((text) => prose("warning", text)),
    {
      kind: "charts",
      charts: [bars(`Next page among the ${limit} links`, "hitRate"), bars("Pages ever shown", "coverage")],
    },
    {
      kind: "table",
      title: `All steps, with ${counted(limit, "link")}`,
      columns: ["Algorithm", "Hit rate", "MRR", "NDCG", "Coverage", "Novelty"],
      rows: algorithms.map(({ name, hitRate, mrr, ndcg, coverage, novelty }) => [
        name,
        cell(hitRate, percent),
        cell(mrr, fixed(3)),
        cell(ndcg, fixed(3)),
        cell(coverage, percent),
        cell(novelty, fixed(2)),
      ]),
      key: "Hit rate: the share of boxes that held the next page. MRR and NDCG also reward a high place. Coverage: the share of the site's pages that were in some box. Novelty: how little read the shown pages were, in bits.",
    },
    {
      kind: "table",
      title: "Hit rate against the best other algorithm, on the same steps",
      columns: ["Algorithm", "Against", "Points", "Finding"],
      rows: algorithms.flatMap(({ name, lead }) =>
        lead ? [[name, lead.over, cell(lead, points), report.enough ? findingOf(lead) : "too little data"]] : [],
      ),
    },
    {
      kind: "table",
      title: "Hit rate by visitor, and by whether the page already linked to the next",
      columns: ["Algorithm", ...segments.map((segment) => SEGMENT_TITLES[segment])],
      rows: [
        ...algorithms.map((each) => [each.name, ...segments.map((segment) => cell(each.segments[segment], percent))]),
        ["(steps)", ...segments.map((segment) => report.segments[segment].toLocaleString("en"))],
      ],
      key: "A returning visitor has an earlier visit in the log. A hit on a page that was not linked is a way that the reader did not already have.",
    },
    {
      kind: "charts",
      charts: segments.map((segment) => ({
        kind: "bars",
        title: `${SEGMENT_TITLES[segment]}: ${counted(report.segments[segment], "step")}`,
        format: percent,
        reach,
        bars: algorithms.map(({ name, segments: own }) => ({ name, value: 0, ...own[segment] })),
      })),
    },
  ];
}

function findingOf({ low = 0, high = 0 }: { low?: number; high?: number }): string {
  return low > 0 ? "better" : high < 0 ? "worse" : "no clear difference";
}

function verdictOf({ enough, cases, visits, limit, algorithms, gainOverText: gain, hasText }: StepsReport): Prose {
  if (!enough) {
    return prose(
      "warning",
      `Too little data to compare algorithms: ${counted(cases, "step")} from ${counted(visits, "visit")} were tested, and it takes ${LEAST_CASES} from ${LEAST_UNITS}. Differences below may well be chance. Import a longer log, or come back after more traffic.`,
    );
  }
  const rateOf = (wanted: string) => algorithms.find(({ name }) => name === wanted)?.hitRate.value ?? 0;
  const claim = (name: string) =>
    `${name} had the reader's next page among its ${counted(limit, "link")} in ${percent(rateOf(name))} of ${counted(cases, "step")}`;
  if (!gain || !hasText)
    return prose(
      "verdict",
      `The algorithm ${claim(algorithms[0].name)}${algorithms.length > 1 ? ", the most of all" : ""}.`,
    );
  const ratio = rateOf("auto") / rateOf("related");
  const times = Number.isFinite(ratio) && ratio >= 1.1 ? `${ratio.toFixed(1)} times as often, and ` : "";
  const interval = `95% interval ${points(gain.low ?? 0)} to ${points(gain.high ?? 0)}`;
  const size = `${fixed(1)(100 * Math.abs(gain.value))} points (${interval})`;
  const finding = findingOf(gain);
  const ending =
    finding === "better"
      ? `${times}a gain of ${size}`
      : finding === "worse"
        ? `a loss of ${size}`
        : `${finding} (${interval})`;
  return prose(
    "verdict",
    `Desirepath's ${claim("auto")}, against ${percent(rateOf("related"))} for text similarity: ${ending}.`,
  );
}

function methodOf({ trainingViews, from, to, steps, cases, visits, leftOut, ruledOut }: StepsReport): string {
  const omitted = [
    leftOut.back && `${counted(leftOut.back, "step")} back to a page of the same visit`,
    leftOut.ineligible && `${counted(leftOut.ineligible, "step")} to a page that is never recommended`,
    ruledOut && `${counted(ruledOut, "step")} that the rules forbid`,
  ].filter(Boolean);
  const sample = cases + ruledOut < steps ? `, drawn from ${steps.toLocaleString("en")},` : "";
  return [
    `Learned from the ${counted(trainingViews, "view")} before ${moment(from)}.`,
    `Tested on ${counted(cases, "step")}${sample} in ${counted(visits, "visit")} from then until ${moment(to)}, each knowing only what came before it.`,
    ...(omitted.length > 0 ? [`Left out: ${omitted.join("; ")}.`] : []),
  ].join(" ");
}

function warningsOf({
  learner,
  hasText,
  boxClicks,
  cases,
  undatedRatings,
  segments,
  algorithms,
}: StepsReport): string[] {
  return [
    learner === "fixed" && "auto ran on its fixed weights: the earlier views were too few to teach it better ones.",
    segments.returning === 0 &&
      algorithms.some(({ name }) => /^(by|cf|fz)\b/.test(name)) &&
      "No reader came back under a known id, so BY, CF and FZ had little or no profile to tell them apart.",
    !hasText && "The pages have no words in common, so related shows nothing about text similarity.",
    boxClicks >= MANY_BOX_CLICKS * cases &&
      `${percent(boxClicks / cases)} of the steps were clicks in the box itself, which favours the algorithm that filled it.`,
    undatedRatings > 0 && `${counted(undatedRatings, "rating")} without a time could not be replayed.`,
  ].filter((text) => text !== false);
}

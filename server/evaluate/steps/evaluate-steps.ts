import { seededRandom } from "../../core/random.js";
import { rowOf } from "../../core/sparse-rows.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";
import { viewAt } from "../../model/traffic/log.js";
import { type Bootstrap, createBootstrap, type Estimate, LEAST_UNITS } from "../bootstrap.js";
import type { Subject } from "../subject.js";
import { type CaseOptions, chooseCases } from "./cases.js";
import { type Answer, replayCases, type Serving } from "./replay-cases.js";
import { type AlgorithmResult, SEGMENTS, type Segment, type StepsReport } from "./report.js";

/** At a hit rate of a half, this many give an interval of ±10 points. */
export const LEAST_CASES = 100;

/** Nothing where the test period holds no step that a box could have offered. */
export function evaluateSteps(
  subject: Subject,
  serving: Serving,
  options: CaseOptions & { seed: number },
): StepsReport | undefined {
  const { log, catalogue, algorithms } = subject;
  // Each use has a stream of its own, so that the choice of algorithms changes neither the cases nor the draws.
  const stream = (number: number) => seededRandom(3 * options.seed + number);
  const test = chooseCases(log, catalogue, options, stream(0));
  if (test.cases.length === 0) return undefined;
  const { answers, learner } = replayCases(subject, serving, test, stream(1));
  if (answers.length === 0) return undefined;
  const bootstrap = createBootstrap(
    answers.map(({ asked }) => asked.visit),
    stream(2),
  );
  return {
    limit: serving.limit,
    from: new Date(log.time[test.start]).toISOString(),
    to: new Date(log.time[log.size - 1]).toISOString(),
    trainingViews: test.start,
    learner: algorithms.includes("auto") ? learner : undefined,
    steps: test.steps,
    leftOut: test.leftOut,
    ruledOut: test.cases.length - answers.length,
    cases: answers.length,
    visits: bootstrap.units,
    enough: answers.length >= LEAST_CASES && bootstrap.units >= LEAST_UNITS,
    boxClicks: answers.filter(({ asked }) => viewAt(log, asked.index).source === "recommendation").length,
    undatedRatings: subject.ratings.filter(({ time }) => time === undefined).length,
    hasText: catalogue.text.neighbours.columns.length > 0,
    ...measure(answers, algorithms, catalogue, bootstrap),
  };
}

function measure(
  answers: readonly Answer[],
  names: readonly string[],
  catalogue: Catalogue,
  { mean, distinct }: Bootstrap,
): Pick<StepsReport, "segments" | "algorithms" | "gainOverText"> {
  const segmentsOf = answers.map(({ asked: { reader, situation, next } }): Segment[] => [
    reader,
    rowOf(catalogue.links, situation.page).includes(next) ? "linked" : "unlinked",
  ]);
  const sizeOf = (segment: Segment) => segmentsOf.filter((own) => own.includes(segment)).length;
  const entries = names
    .map((name, place) => {
      const boxes = answers.map((answer) => answer.boxes[place]);
      const ranks = boxes.map(({ pages }, index) => pages.indexOf(answers[index].asked.next) + 1);
      const hits = ranks.map((rank) => Math.sign(rank));
      return { name, boxes, ranks, hits, hitRate: mean(hits) };
    })
    .sort((a, b) => b.hitRate.value - a.hitRate.value);
  type Entry = (typeof entries)[number];
  const difference = (a: Entry, b: Entry) => mean(a.hits.map((hit, index) => hit - b.hits[index]));

  const algorithms = entries.map((entry): AlgorithmResult => {
    const { name, boxes, ranks, hits, hitRate } = entry;
    const rival = entries.find((other) => other !== entry);
    const within = (segment: Segment) =>
      hits.map((hit, index) => (segmentsOf[index].includes(segment) ? hit : Number.NaN));
    const recommendable = boxes.map(({ pages }) => pages.filter((page) => catalogue.isEligible(page)));
    return {
      name,
      hitRate,
      mrr: mean(ranks.map((rank) => rank && 1 / rank)),
      ndcg: mean(ranks.map((rank) => rank && 1 / Math.log2(rank + 1))),
      coverage: asShare(distinct(recommendable), catalogue.newest.length),
      novelty: mean(boxes.map(({ novelty }) => novelty)),
      lead: rival && { over: rival.name, ...difference(entry, rival) },
      segments: Object.fromEntries(SEGMENTS.filter(sizeOf).map((segment) => [segment, mean(within(segment))])),
    };
  });
  const [auto, related] = ["auto", "related"].map((name) => entries.find((entry) => entry.name === name));
  return {
    segments: Object.fromEntries(SEGMENTS.map((segment) => [segment, sizeOf(segment)])) as Record<Segment, number>,
    algorithms,
    gainOverText: auto && related && difference(auto, related),
  };
}

function asShare({ value, low, high }: Estimate, total: number): Estimate {
  return { value: value / total, low: low && low / total, high: high && Math.min(1, high / total) };
}

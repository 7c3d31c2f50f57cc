import { sumOf } from "../../core/numbers.js";
import type { Random } from "../../core/random.js";
import type { Model } from "../../model/model.js";
import { type Formula, type RankerData, untrainedRanker } from "../../model/ranker/ranker.js";
import type { Log } from "../../model/traffic/log.js";
import { createReplay } from "../../model/traffic/replay.js";
import { emptyTraffic, settleTraffic, type TrafficData } from "../../model/traffic/traffic-data.js";
import type { Scorer } from "../scorer.js";
import { alignRanker, linearFormula, priorWeights } from "./formula.js";
import { boost } from "./learn/boost.js";
import { beats, type Entry, ranksBy, standings } from "./learn/contest.js";
import { teachable } from "./learn/examples.js";
import { importanceOf } from "./learn/importance.js";
import { chooseLessons, type Lesson } from "./learn/lessons.js";
import { fitLinear } from "./learn/linear.js";
import { fitPatterns, rehearse, type Stage } from "./learn/rehearse.js";
import { singleMethods } from "./methods.js";
import { Survey } from "./survey.js";

export interface TrainingInput extends Pick<Model, "catalogue" | "network" | "taste"> {
  log: Log;
  /** The counts of the views before `log`, if there are any. Training adds to them. */
  earlier?: TrafficData;
  /** The ranker that serves now. It stays if the new one does worse on steps that neither has seen. */
  previous?: RankerData;
  /** The site's own scorers. */
  extra?: Record<string, Scorer>;
  random: Random;
}

/** With fewer, the fixed weights serve. */
const LEAST_LESSONS = 200;
const HELD_BACK_SHARE = 0.15;
const MOST_HELD_BACK = 3000;
const MAX_TREES = 110;
/** In standard errors. */
const SIMPLER_MARGIN = 1;
/** The same. A single method is not personal, so it has to win by more than luck. */
const METHOD_MARGIN = 1.5;

/** Counts the log, and learns on the way how to weigh the counts. The same input and seed give the same ranker. */
export function train(input: TrainingInput): { traffic: TrafficData; ranker: RankerData } {
  const { log, catalogue, network, taste, extra = {} } = input;
  const replay = createReplay(log, input.earlier ?? emptyTraffic({ pages: catalogue.size, views: log.size }));
  const site = { catalogue, network, taste };
  const stage = { log, replay, site, survey: new Survey(extra), methods: singleMethods(extra) };
  const lessons = chooseLessons(log, catalogue, input.random);
  const ranker = lessons.length < LEAST_LESSONS ? untrainedRanker() : learn(stage, lessons, input);
  replay.advanceTo(log.size);
  return { traffic: settleTraffic(replay.traffic.data), ranker: { ...ranker, patterns: fitPatterns(stage) } };
}

function learn(
  stage: Stage,
  lessons: readonly Lesson[],
  { previous, random }: TrainingInput,
): Omit<RankerData, "patterns"> {
  const { features } = stage.survey;
  const timeOf = ({ index }: Lesson) => stage.log.time[index];
  const split = lessons.length - Math.min(Math.ceil(lessons.length * HELD_BACK_SHARE), MOST_HELD_BACK);
  const { examples, screen, nominated, methodRanks } = rehearse(stage, lessons, split);
  const chosen = teachable(examples, 0, split);
  const judges = teachable(examples, split, lessons.length);
  const all = [...chosen, ...judges];

  const priors = priorWeights(features);
  const linear = linearFormula(fitLinear(examples, chosen, priors, screen));
  const trees = boost(examples, linear, { chosen, judges, trees: MAX_TREES }, random);
  let until = timeOf(lessons[lessons.length - 1]);

  // Each contestant comes with the way to finish it: the winner also learns from the steps that were held back.
  const enter = (name: string, formula: Formula, finish: () => Formula, first = split) => ({
    name,
    ranks: ranksBy(formula, examples, first),
    finish,
  });
  const moreTrees = Math.ceil(trees.forest.size * HELD_BACK_SHARE);
  const contestants = [
    enter("linear", linear, () => linearFormula(fitLinear(examples, all, priors, linear.weights))),
    enter("trees", trees, () => boost(examples, trees, { chosen: all, judges: [], trees: moreTrees }, random)),
  ];
  contestants.push(enter("fixed", linearFormula(priors), () => linearFormula(priors)));
  // The forest was already cut back to what helps, by likelihood, which is a steadier measure than ranks.
  let winner = contestants[trees.forest.size > 0 ? 1 : 0];
  for (const simpler of contestants) if (beats(simpler, winner, SIMPLER_MARGIN)) winner = simpler;

  if (previous?.learned) {
    const seenUntil = previous.learned.until;
    const { formula } = alignRanker(previous, features);
    const firstUnseen = lessons.findLastIndex((lesson) => timeOf(lesson) <= seenUntil) + 1;
    const incumbent = enter("previous", formula, () => formula, Math.max(split, firstUnseen));
    contestants.push(incumbent);
    if (beats(incumbent, winner, 0)) [winner, until] = [incumbent, seenUntil];
  }

  const methods = Array.from(methodRanks, ([name, ranks]): Entry => ({ name, ranks }));
  const method = standings(methods.filter((entry) => beats(entry, winner, METHOD_MARGIN))).at(0)?.name;
  const formula = winner.finish();
  const heldBackSteps = lessons.length - split;
  return {
    learned: { features: features.map(({ name }) => name), screen, formula, until, method },
    report: {
      learner: method ?? winner.name,
      trainingSteps: split,
      heldBackSteps,
      candidateRecall: sumOf(nominated.subarray(split)) / heldBackSteps,
      shortlistRecall: examples.targets.subarray(split).filter((target) => target >= 0).length / heldBackSteps,
      contest: standings([...contestants, ...methods]),
      importance: method ? [] : importanceOf(formula, examples, all, features),
    },
  };
}

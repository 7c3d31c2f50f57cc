import { giveWay } from "../../../core/give-way.js";
import type { PageId } from "../../../core/page.js";
import type { Model } from "../../../model/model.js";
import { fitEase } from "../../../model/ranker/ease.js";
import { fitLinkAppeal } from "../../../model/ranker/link-appeal.js";
import { type Patterns, untrainedRanker } from "../../../model/ranker/ranker.js";
import { type Log, viewAt } from "../../../model/traffic/log.js";
import { stepWeight } from "../../../model/traffic/positions.js";
import type { Replay } from "../../../model/traffic/replay.js";
import type { Scorer } from "../../scorer.js";
import { priorWeights } from "../formula.js";
import type { Step } from "../steps.js";
import { SHORTLIST, type Survey } from "../survey.js";
import { createExamples, type Examples, rankOf } from "./examples.js";
import { type Lesson, stepOf } from "./lessons.js";
import { createScreenLearner } from "./screen.js";

/** What came of asking every lesson at its own moment. */
interface Rehearsal {
  examples: Examples;
  screen: Float64Array;
  /** For each lesson, whether the next page was a candidate. */
  nominated: Uint8Array;
  /** For each single method, its rank of the next page in the lessons that it was asked, and 0 in the others. */
  methodRanks: Map<string, Float32Array>;
}

export interface Stage {
  log: Log;
  replay: Replay;
  site: Pick<Model, "catalogue" | "network" | "taste">;
  survey: Survey;
  methods: Map<string, Scorer>;
}

const PATTERN_FITS = 6;
const METHOD_LESSONS = 1500;
const BOUNCE_SECONDS = 10;
const BOUNCE_WEIGHT = 0.4;

export function fitPatterns({ replay, site }: Pick<Stage, "replay" | "site">): Patterns {
  const { data } = replay.traffic;
  return { ease: fitEase(data), linkAppeal: fitLinkAppeal(data, site.catalogue.links) };
}

/** Plays the log forward and stops for each lesson, so that nothing later than a step can reach its features. */
export function rehearse(stage: Stage, lessons: readonly Lesson[], firstHeldBack: number): Rehearsal {
  const { log, replay, survey, methods } = stage;
  const ranker = untrainedRanker();
  const model = { ...stage.site, traffic: replay.traffic, ranker };
  const examples = createExamples(lessons.length, survey.width);
  const screen = createScreenLearner(priorWeights(survey.features));
  const nominated = new Uint8Array(lessons.length);
  const methodRanks = new Map([...methods.keys()].map((name) => [name, new Float32Array(lessons.length)]));
  const methodEvery = Math.ceil((lessons.length - firstHeldBack) / METHOD_LESSONS);
  const fitEvery = Math.ceil(lessons.length / PATTERN_FITS);

  const inTurn = lessons.map((_, number) => number).sort((a, b) => lessons[a].known - lessons[b].known);
  for (const [turn, number] of inTurn.entries()) {
    giveWay();
    const lesson = lessons[number];
    replay.advanceTo(lesson.known);
    if (turn % fitEvery === 0) ranker.patterns = fitPatterns(stage);
    const step = stepOf(log, lesson);
    const allows = allowedIn(model, step);
    survey.begin(model, step.situation, allows);
    const pages = survey.nominate(allows);
    const slot = pages.indexOf(step.next) + 1;
    if (slot > 0) {
      survey.measure(pages, screen.weights);
      nominated[number] = 1;
      examples.levels.set(survey.block.levels, number * SHORTLIST * survey.width);
      examples.sizes[number] = survey.shortlist.length;
      examples.targets[number] = survey.shortlist.indexOf(slot);
      examples.weights[number] = weightOf(model, log, lesson);
      screen.learn(survey, slot);
    }
    if (number < firstHeldBack || number % methodEvery !== 0) continue;
    for (const [name, method] of methods) {
      const opinion = method(model, step.situation, allows);
      const offered = opinion.candidates();
      (methodRanks.get(name) as Float32Array)[number] = rankOf(
        opinion.score(offered),
        offered.length,
        offered.indexOf(step.next),
      );
    }
  }
  return { examples, screen: screen.weights, nominated, methodRanks };
}

/** Editors' rules are left out: they change without a training, and do not change what readers want. */
function allowedIn({ catalogue }: Model, { situation: { page, trail } }: Step): (other: PageId) => boolean {
  const edition = catalogue.edition(page);
  return (other) => {
    if (other === page || !catalogue.isEligible(other) || trail.includes(other)) return false;
    return edition === 0 || (catalogue.edition(other) || edition) === edition;
  };
}

function weightOf({ traffic }: Model, log: Log, { index }: Lesson): number {
  const view = viewAt(log, index);
  const bounced = view.seconds !== undefined && view.seconds < BOUNCE_SECONDS;
  return (bounced ? BOUNCE_WEIGHT : 1) * stepWeight(traffic.data.positions, view);
}

import { meanOf } from "../../core/numbers.js";
import type { PageId } from "../../core/page.js";
import type { Random } from "../../core/random.js";
import type { Model } from "../../model/model.js";
import type { Recommender } from "../../recommend/recommend.js";
import type { Rules } from "../../recommend/rules.js";
import type { Subject } from "../subject.js";
import type { Case, Test } from "./cases.js";
import { startPlayback } from "./playback.js";

export interface Serving {
  recommender: Recommender;
  rules: Rules;
  limit: number;
}

export interface Answer {
  asked: Case;
  /** In the order of the algorithms. */
  boxes: { pages: PageId[]; novelty: number }[];
}

/** Asks for each case's boxes through the serving path. A case that no box was allowed to get right has no answer. */
export function replayCases(
  subject: Subject,
  { recommender, rules, limit }: Serving,
  { start, cases }: Pick<Test, "start" | "cases">,
  random: Random,
): { answers: Answer[]; learner: string } {
  const { model, advanceTo, end } = startPlayback(subject, start, random);
  const answers: Answer[] = [];
  for (const [done, asked] of cases.entries()) {
    const query = {
      ...asked.situation,
      url: model.catalogue.url(asked.situation.page),
      now: advanceTo(asked.known),
      limit,
    };
    const rankings = subject.algorithms.map((algorithm) => recommender.rank(model, rules, { ...query, algorithm }));
    subject.onProgress?.("Replaying steps", done + 1, cases.length);
    const [{ gate }] = rankings;
    // A page that had not appeared yet is a miss: the reader found it, and the box did not.
    if (gate.box.hiding || (gate.refusal(asked.next) ?? "status") !== "status") continue;
    const boxes = rankings.map(({ choices }) => {
      const pages = choices.map(({ page }) => page);
      return { pages, novelty: noveltyOf(model, pages, asked.known) };
    });
    answers.push({ asked, boxes });
  }
  end();
  return { answers, learner: model.ranker.report.learner };
}

/** Self-information in bits, with one view added to every page so that an unread one has a finite value. */
function noveltyOf({ traffic, catalogue }: Model, pages: readonly PageId[], views: number): number {
  return meanOf(pages.map((page) => Math.log2((views + catalogue.size) / (traffic.views(page) + 1))));
}

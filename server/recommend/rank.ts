import { ABSENT } from "../core/key-table.js";
import type { PageId } from "../core/page.js";
import type { Model } from "../model/model.js";
import type { Opinion, Scorer } from "../scorers/scorer.js";
import { newPages } from "./explore.js";
import { fillPages } from "./fill.js";
import { createGate, type Gate } from "./gate.js";
import { bestFirst, type Pool, scorePool } from "./pool.js";
import type { Query, RankingOptions } from "./query.js";
import type { Rules } from "./rules.js";
import { shortlist, takeRoom } from "./shortlist.js";
import { rankTopics, type Topic } from "./topics.js";

const EXPLORATION = 0.05;
/** A smaller box has no place to spare. */
const LEAST_EXPLORING_BOX = 3;

export interface Choice {
  page: PageId;
  score: number;
  /** What put it in the box. */
  origin: "pin" | "scorer" | "fill" | "exploration" | "topic";
  topic?: Topic;
}

/** A box, with what is needed to explain it. `opinion` and `pool` are absent where the box is hidden. */
export interface Ranking {
  choices: Choice[];
  gate: Gate;
  opinion?: Opinion;
  pool?: Pool;
  /** The pages that the cap per category turned away. */
  capped: Set<PageId>;
}

/** The one ranking path: candidates, scores, rules and eligibility, fill. */
export function rankPages(scorer: Scorer, model: Model, rules: Rules, query: Query, options: RankingOptions): Ranking {
  const { network } = model;
  const { limit, random } = query;
  const box = rules.at(query);
  const gate = createGate(model, box, query, options);
  const capped = new Set<PageId>();
  const choices: Choice[] = [];
  if (box.hiding || limit < 1) return { choices, gate, capped };

  const cap = box.cap?.source.maxPerCategory;
  const perCategory = new Map<number, number>();
  const isChosen = (page: PageId) => choices.some((choice) => choice.page === page);

  /** Every source passes through here. Pins count towards the cap, but are not held to it. */
  function offer(page: PageId, score: number, origin: Choice["origin"]): boolean {
    if ((origin === "pin" ? gate.pinRefusal(page) : gate.refusal(page)) || isChosen(page)) return false;
    const room = origin === "pin" ? Number.POSITIVE_INFINITY : cap;
    if (cap !== undefined && !takeRoom(perCategory, network.categoriesOf(page), room ?? cap)) {
      capped.add(page);
      return false;
    }
    choices.push({ page, score, origin });
    return true;
  }

  for (const { index, eachPinned } of box.pins) {
    for (const page of shortlist(`pin ${index}`, eachPinned(), gate, network, Number.NEGATIVE_INFINITY)) {
      if (choices.length === limit) break;
      offer(page, 0, "pin");
    }
  }
  const pinned = choices.length;

  if (random && limit >= LEAST_EXPLORING_BOX && pinned < limit - 1 && random() < (options.exploration ?? EXPLORATION)) {
    for (const page of newPages(model, gate, query.now, random)) if (offer(page, 0, "exploration")) break;
  }

  const opinion = scorer(model, query, gate.allows);
  const pool = scorePool(model, opinion, gate, query);
  for (const index of choices.length < limit ? bestFirst(pool.scores) : []) {
    offer(pool.pages[index], pool.scores[index], pool.opinions[index] >= 0 ? "scorer" : "fill");
    if (choices.length === limit) break;
  }
  let filled = 0;
  for (const page of choices.length < limit ? fillPages(model, gate, query) : []) {
    if (offer(page, pool.fillScore(filled), "fill")) filled++;
    if (choices.length === limit) break;
  }

  const explored = choices.splice(pinned, choices[pinned]?.origin === "exploration" ? 1 : 0);
  const topics = query.topics ? rankTopics(model, opinion, pool, gate, query) : [];
  for (const topic of topics) {
    const { page, score } = topic;
    if (page !== ABSENT && (isChosen(page) || explored[0]?.page === page)) continue;
    const yields = (other: Choice) => other.score < score || (other.origin === "fill" && box.boostOf(other.page) <= 1);
    const place = choices.findIndex((other, index) => index >= pinned && yields(other));
    choices.splice(place < 0 ? choices.length : place, 0, { page, score, origin: "topic", topic });
  }
  const shown = [...choices.slice(0, limit - explored.length), ...explored];
  return { choices: inDescendingOrder(shown, pinned), gate, opinion, pool, capped };
}

/** Gives pins and the fill scores that agree with their places. */
function inDescendingOrder(choices: Choice[], pinned: number): Choice[] {
  const top = choices[pinned]?.score || 1;
  for (const [place, choice] of choices.entries()) {
    if (place < pinned) choice.score = top * (1 + pinned - place);
    else if (place > pinned) choice.score = Math.min(choice.score, choices[place - 1].score);
  }
  return choices;
}

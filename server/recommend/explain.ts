import type { PageId, PageStatus } from "../core/page.js";
import type { Model } from "../model/model.js";
import type { Relation } from "../network/network.js";
import type { Factor } from "../scorers/scorer.js";
import type { Refusal } from "./gate.js";
import { type Item, itemsOf } from "./items.js";
import type { Query } from "./query.js";
import type { Choice, Ranking } from "./rank.js";
import type { Recommender } from "./recommend.js";
import type { BoxRules } from "./rules/box-rules.js";
import type { Rules } from "./rules.js";

export interface RuleEffect {
  /** The rule's place in the content file, from 0. */
  rule: number;
  effect: "pin" | "boost" | "exclude" | "maxAgeDays" | "maxPerCategory" | "hideBox";
  by?: number;
}

/** What speaks for a page, and what rules do to it. */
export interface Grounds {
  /** Empty where the algorithm has no opinion. */
  factors: Factor[];
  relation: Relation;
  /** Absent where the network does not connect the two pages. */
  distance?: number;
  /** The categories between the two pages. */
  path: { id: string; title: string }[];
  rules: RuleEffect[];
}

export type Stage =
  "shown" | "unknown" | "box-hidden" | Refusal | "not-candidate" | "no-opinion" | "capped" | "outranked";

export interface Verdict extends Grounds {
  stage: Stage;
  /** The stage as a sentence for an editor. */
  message: string;
  page?: PageId;
  url: string;
  title?: string;
  /** After boosts; for a page that was no candidate, what it would have scored. */
  score?: number;
  /** Its place in the box, or else among the candidates, from 1. */
  place?: number;
}

export interface Explanation {
  items: (Item & Grounds & Pick<Choice, "origin">)[];
  candidates: number;
  /** The rule that hides the box. */
  hiddenBy?: number;
  other?: Verdict;
}

const MESSAGES: Record<Exclude<Stage, "status">, string> = {
  shown: "It is in the box.",
  unknown: "The catalogue has no such page. Check the address, or link to it from the site or its sitemap.",
  "box-hidden": "A rule hides the box on this page.",
  current: "It is the page that the box is on, or that page's original.",
  trail: "The reader has already seen it in this visit.",
  language: "It is in another language than this page.",
  excluded: "A rule excludes it.",
  "too-old": "It is older than a rule allows here.",
  linked: "This page already links to it, and excludeLinked is on.",
  read: "The reader has read it before, and excludeRead is on.",
  "not-candidate": "The algorithm did not find it among the pages worth scoring. Pin or boost it to bring it in.",
  "no-opinion": "The algorithm knows nothing that speaks for it.",
  capped: "The box already holds as many pages of its category as a rule allows.",
  outranked: "Other pages came before it.",
};

const STATUS_MESSAGES: Record<Exclude<PageStatus, "eligible">, string> = {
  listing: "It is a listing, such as a home or tag page. Pin it to show it anyway.",
  copy: "It is a copy of another page, which is recommended in its place.",
  hidden: "It is not public: it has noindex, needs a password, or is no longer listed or linked.",
  gone: "It no longer exists.",
  alias: "It redirects to another address.",
};

/** Why each item is in a box, and why the page at `otherUrl` is not. It reads the very ranking that readers get. */
export function explain(
  recommender: Recommender,
  model: Model,
  rules: Rules,
  query: Query,
  otherUrl?: string,
): Explanation {
  const ranking = recommender.rank(model, rules, query);
  const items = itemsOf(model, ranking, query).map((item, place) => {
    const { page, origin } = ranking.choices[place];
    return { ...item, origin, ...groundsOf(model, ranking, query, page) };
  });
  return {
    items,
    candidates: ranking.pool?.opinions.length ?? 0,
    hiddenBy: ranking.gate.box.hiding?.index,
    other: otherUrl === undefined ? undefined : verdictOn(model, ranking, query, otherUrl),
  };
}

function verdictOn(model: Model, ranking: Ranking, query: Query, url: string): Verdict {
  const { catalogue } = model;
  const { opinion, pool, gate, choices } = ranking;
  const page = catalogue.find(url);
  if (page === undefined) {
    return { stage: "unknown", message: MESSAGES.unknown, url, factors: [], relation: "none", path: [], rules: [] };
  }
  const stage = stageOf(ranking, page);
  const status = catalogue.status(page);
  const message = stage === "status" ? STATUS_MESSAGES[status === "eligible" ? "gone" : status] : MESSAGES[stage];
  const about = { stage, message, page, url: catalogue.url(page), title: catalogue.title(page) };

  if (stage === "not-candidate" && opinion && pool) {
    // Among the candidates, since a score may depend on the others.
    const pages = [...pool.pages.slice(0, pool.opinions.length), page];
    const opinions = Array.from(opinion.score(pages));
    const score = opinions[pages.length - 1] * gate.box.boostOf(page);
    const scored = { ...ranking, pool: { ...pool, pages, opinions } };
    return { ...about, ...groundsOf(model, scored, query, page), score: Number.isFinite(score) ? score : undefined };
  }
  const verdict: Verdict = { ...about, ...groundsOf(model, ranking, query, page) };
  if (stage === "shown") {
    const place = choices.findIndex((choice) => choice.page === page);
    return { ...verdict, score: choices[place].score, place: place + 1 };
  }
  const index = pool?.pages.indexOf(page) ?? -1;
  const score = pool?.scores[index] ?? Number.NaN;
  if (!pool || Number.isNaN(score)) return verdict;
  const ahead = pool.scores.filter((other, place) => other > score || (other === score && place < index));
  return { ...verdict, score, place: ahead.length + 1 };
}

function stageOf({ choices, gate, pool, capped }: Ranking, page: PageId): Stage {
  if (gate.box.hiding) return "box-hidden";
  if (choices.some((choice) => choice.page === page)) return "shown";
  if (gate.box.pins.some((rule) => rule.pinnedPages().includes(page))) return gate.pinRefusal(page) ?? "outranked";
  const refusal = gate.refusal(page);
  if (refusal) return refusal;
  if (capped.has(page)) return "capped";
  const index = pool?.pages.indexOf(page) ?? -1;
  if (!pool || index < 0 || index >= pool.opinions.length) return "not-candidate";
  return Number.isNaN(pool.scores[index]) ? "no-opinion" : "outranked";
}

function groundsOf({ network }: Model, ranking: Ranking, { page: here = -1 }: Query, page: PageId): Grounds {
  const { opinion, pool } = ranking;
  const distance = network.distance(here, page);
  const hasOpinion = pool !== undefined && pool.opinions[pool.pages.indexOf(page)] >= 0;
  return {
    factors: hasOpinion && opinion ? opinion.factors(page) : [],
    relation: network.relation(here, page),
    distance: Number.isFinite(distance) ? distance : undefined,
    path: network.path(here, page).map((category) => ({ id: network.id(category), title: network.title(category) })),
    rules: effectsOn(ranking.gate.box, page, stageOf(ranking, page)),
  };
}

function effectsOn(box: BoxRules, page: PageId, stage: Stage): RuleEffect[] {
  return box.all.flatMap((compiled) => {
    const { index: rule, source, excluded, boosted, pinnedPages } = compiled;
    const effects: RuleEffect[] = [];
    if (excluded?.().has(page)) effects.push({ rule, effect: "exclude" });
    if (pinnedPages().includes(page)) effects.push({ rule, effect: "pin" });
    if (boosted?.().has(page)) effects.push({ rule, effect: "boost", by: source.by });
    if (compiled === box.hiding) effects.push({ rule, effect: "hideBox" });
    if (compiled === box.ageLimit && stage === "too-old") effects.push({ rule, effect: "maxAgeDays" });
    if (compiled === box.cap && stage === "capped") effects.push({ rule, effect: "maxPerCategory" });
    return effects;
  });
}

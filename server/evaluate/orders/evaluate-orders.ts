import { seededRandom } from "../../core/random.js";
import type { Order } from "../../core/view.js";
import type { ArgoOptions } from "../../scorers/argo/options.js";
import type { Scorer } from "../../scorers/scorer.js";
import { type Bootstrap, createBootstrap, LEAST_UNITS } from "../bootstrap.js";
import { learnModel, type Subject } from "../subject.js";
import { gatherLists, type OrderedList } from "./lists.js";
import { canOrder, createOrderer } from "./orderers.js";
import type { ListGroup, OrdersReport } from "./report.js";
import { type Agreement, agreement } from "./scoring.js";
import { spreadOf } from "./spread.js";

export interface OrdersEvaluation {
  orders: readonly Order[];
  /** What to call the lists that are studies. */
  titles: ReadonlyMap<string, string>;
  scorers: ReadonlyMap<string, Scorer>;
  argo: ArgoOptions;
  seed: number;
}

interface Entry {
  name: string;
  /** Both by list. */
  scores: number[][];
  agreements: Agreement[];
}

type Subset = [title: string, holds: (list: OrderedList) => boolean];

/** Where there are more, each person probably had a list of their own. */
const MOST_NAMED_GROUPS = 12;

/** The model learns from all views and ratings, and never from an order. */
export function evaluateOrders(subject: Subject, input: OrdersEvaluation): OrdersReport {
  const { lists, unknown, unusable } = gatherLists(input.orders, subject);
  const participants = [...new Set(lists.map(({ visitor }) => visitor))];
  const enough = participants.length >= LEAST_UNITS;
  const counts = { lists: lists.length, participants: participants.length, unknown, unusable, enough };
  if (lists.length === 0) return { ...counts, withoutProfile: 0, alreadyRated: 0, groups: [], spreads: [] };

  const random = seededRandom(input.seed);
  const bootstrap = createBootstrap(
    lists.map(({ visitor }) => visitor),
    random,
  );
  const model = learnModel(subject, random);
  const hasProfile = (visitor: string) => model.traffic.viewCountOf(visitor) > 0 || model.taste.hasRated(visitor);
  const isRated = ({ visitor, items }: OrderedList) =>
    items.some(({ kind, id }) => kind === "page" && model.taste.ratingOf(visitor, id) !== undefined);
  const entries = subject.algorithms.filter(canOrder).map((name, done, { length }): Entry => {
    const orderer = createOrderer(name, model, input.scorers, input.argo);
    const scores = lists.map(({ visitor, items }) => orderer(visitor, items));
    subject.onProgress?.("Ordering lists", done + 1, length);
    return { name, scores, agreements: lists.map(({ ranks }, index) => agreement(ranks, scores[index])) };
  });

  const names = [...new Set(lists.map(({ name }) => name))];
  const subsets: Subset[] = [
    ["Participants with a profile", ({ visitor }) => hasProfile(visitor)],
    ...(names.length > MOST_NAMED_GROUPS ? [] : names).map(
      (name): Subset => [`“${input.titles.get(name) ?? name}”`, (list) => list.name === name],
    ),
    ["Lists without a page that the participant rated", (list) => !isRated(list)],
    ["Lists of pages", ({ items }) => items.every(({ kind }) => kind === "page")],
    ["Lists of categories", ({ items }) => items.every(({ kind }) => kind === "category")],
  ];
  const groups = new Map<string, ListGroup>();
  for (const [title, holds] of [["All lists", () => true] satisfies Subset, ...subsets]) {
    const members = lists.map(holds);
    const key = members.map(Number).join("");
    if (members.includes(true) && !groups.has(key))
      groups.set(key, { title, ...measure(lists, members, entries, bootstrap) });
  }
  return {
    ...counts,
    withoutProfile: participants.filter((visitor) => !hasProfile(visitor)).length,
    alreadyRated: lists.filter(isRated).length,
    groups: [...groups.values()],
    spreads: entries.flatMap(({ name, scores }) => {
      const spread = spreadOf(scores.flat());
      return spread ? [{ name, ...spread }] : [];
    }),
  };
}

function measure(
  lists: readonly OrderedList[],
  members: readonly boolean[],
  entries: readonly Entry[],
  { mean }: Bootstrap,
): Omit<ListGroup, "title"> {
  const own = lists.filter((_, index) => members[index]);
  const listsOfThree = own.filter(({ items }) => items.length === 3).length;
  function figures(agreements: readonly Agreement[]) {
    const of = (figure: keyof Agreement) =>
      mean(agreements.map((each, index) => (members[index] ? each[figure] : Number.NaN)));
    return {
      ...(listsOfThree > 0 && { points: of("points"), accuracy: of("accuracy") }),
      tau: of("tau"),
      ndcg: of("ndcg"),
    };
  }
  const { points, accuracy, tau, ndcg } = figures(
    lists.map(({ ranks }) => agreement(ranks, Array(ranks.length).fill(0))),
  );
  return {
    lists: own.length,
    listsOfThree,
    algorithms: entries
      .map(({ name, scores, agreements }) => ({
        name,
        ...figures(agreements),
        undecided: scores.filter((given, index) => members[index] && new Set(given).size === 1).length,
      }))
      .sort((a, b) => b.tau.value - a.tau.value),
    chance: { points: points?.value, accuracy: accuracy?.value, tau: tau.value, ndcg: ndcg.value },
  };
}

import type { Config } from "../config/options.js";
import { NO_BOX } from "../core/experiment.js";
import type { PageId } from "../core/page.js";
import { SESSION_GAP } from "../core/time.js";
import type { BoxItem, BoxRequest } from "../protocol.js";
import type { Query } from "../recommend/query.js";
import { createRecommender } from "../recommend/recommend.js";
import { compileRules, type Rules } from "../recommend/rules.js";
import type { OnScorerFault } from "../scorers/custom.js";
import { createScorers } from "../scorers/registry.js";
import { createArms } from "./arms.js";
import { loadCustomScorers } from "./custom-scorers.js";
import type { LiveModel } from "./model/live-model.js";
import type { SharedState } from "./shared-state.js";
import type { Site } from "./site.js";

export interface BoxOrder extends Omit<BoxRequest, "consent" | "token"> {
  visitor?: string;
  algorithm?: string;
  /** The owner's boxes are outside exploration and experiments. */
  forOwner?: boolean;
  /** The reader is on the page now, so their latest views belong to the trail. */
  inVisit?: boolean;
}

const DEFAULT_LIMIT = 5;
const RECALLED_TRAIL = 10;

export async function openRecommender(config: Config, onFault?: OnScorerFault) {
  const custom = await loadCustomScorers(config.scorers, onFault);
  const scorers = createScorers(custom, config.argo);
  const { excludeLinked, excludeRead } = config;
  return { custom, scorers, recommender: createRecommender({ scorers, excludeLinked, excludeRead }) };
}

/** Puts a request, which speaks in addresses, to the ranking path, which speaks in page numbers. */
export async function openBoxes(
  config: Config,
  live: LiveModel,
  shared: SharedState,
  site: Site,
  onFault: OnScorerFault,
) {
  const { scorers, recommender } = await openRecommender(config, onFault);
  const arms = createArms(shared);
  let compiled: { content: object; catalogue: object; rules: Rules } | undefined;

  function rules(): Rules {
    const { content } = shared;
    const { catalogue } = live.model;
    if (compiled?.content !== content || compiled.catalogue !== catalogue) {
      compiled = { content, catalogue, rules: compileRules(content, catalogue) };
    }
    return compiled.rules;
  }

  function algorithmFor({ forOwner, visitor, view }: BoxOrder): string | undefined {
    const chosen = (forOwner ? undefined : arms.of(view, visitor)?.algorithm) ?? shared.settings.algorithm;
    // A stored choice may name a custom scorer that has since been removed.
    return chosen === NO_BOX || scorers.has(chosen ?? "") ? chosen : undefined;
  }

  /** The browser knows only the page before; the rest of a known reader's visit is in the model. */
  function visitSoFar(visitor: string, now: number): PageId[] {
    const pages: PageId[] = [];
    let later = now;
    for (const { page, time } of live.model.traffic.history(visitor, RECALLED_TRAIL).toReversed()) {
      if (later - time > SESSION_GAP) break;
      pages.unshift(page);
      later = time;
    }
    return pages;
  }

  function queryOf(order: BoxOrder): Query {
    const { url, visitor, language, topics, limit = DEFAULT_LIMIT } = order;
    const now = Date.now();
    const page = site.find(url);
    const trail = order.inVisit && visitor ? visitSoFar(visitor, now) : [];
    if (trail.at(-1) === page) trail.pop();
    for (const address of order.trail ?? []) {
      const earlier = site.find(address);
      if (earlier !== undefined && earlier !== trail.at(-1)) trail.push(earlier);
    }
    const algorithm = order.algorithm ?? algorithmFor(order);
    const random = order.forOwner ? undefined : Math.random;
    return { url, page, trail, visitor, language: language || undefined, topics, limit, now, algorithm, random };
  }

  return {
    arms,
    scorers,
    recommender,
    rules,
    algorithmFor,
    queryOf,

    recommend(order: BoxOrder): BoxItem[] {
      const query = queryOf(order);
      if (query.algorithm === NO_BOX && !order.algorithm) return [];
      return recommender
        .recommend(live.model, rules(), query)
        .map(({ url, title, score, reason, image }) => ({ url, title, score, reason, image }));
    },
  };
}

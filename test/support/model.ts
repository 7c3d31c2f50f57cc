import type { Content } from "../../server/core/content.js";
import type { Page } from "../../server/core/page.js";
import { DAY, MINUTE } from "../../server/core/time.js";
import type { View } from "../../server/core/view.js";
import { buildCatalogue } from "../../server/model/catalogue/build-catalogue.js";
import { openCatalogue } from "../../server/model/catalogue/catalogue.js";
import type { Model } from "../../server/model/model.js";
import { openRanker, untrainedRanker } from "../../server/model/ranker/ranker.js";
import { emptyTaste, openTaste } from "../../server/model/taste/taste.js";
import { emptyTraffic, openTraffic } from "../../server/model/traffic/traffic.js";
import { buildNetwork } from "../../server/network/build-network.js";
import { openNetwork } from "../../server/network/network.js";
import type { Query, RankingOptions } from "../../server/recommend/query.js";
import { createRecommender } from "../../server/recommend/recommend.js";
import { compileRules } from "../../server/recommend/rules.js";
import { createScorers } from "../../server/scorers/registry.js";
import type { Scorer } from "../../server/scorers/scorer.js";

export const ORIGIN = "https://site.test";
export const NOW = Date.parse("2030-06-15T12:00:00Z");

/** `url` and `links` may be paths. */
type PageSketch = Partial<Page> & { url: string };

export const absolute = (path: string) => new URL(path, ORIGIN).href;
export const pathOf = ({ url }: { url: string }) => url.replace(ORIGIN, "");

export function sketchPages(sketches: PageSketch[]): Page[] {
  return sketches.map((sketch, id) => ({
    id,
    title: sketch.url,
    text: "",
    categories: [],
    facets: {},
    status: "eligible",
    imported: true,
    firstSeen: NOW - 400 * DAY,
    ...sketch,
    url: absolute(sketch.url),
    links: (sketch.links ?? []).map(absolute),
  }));
}

/** `count` pages at `/FOLDER/0` and on. */
export function section(folder: string, count: number, shared: Partial<Page> = {}): PageSketch[] {
  return Array.from({ length: count }, (_, index) => ({ url: `/${folder}/${index}`, ...shared }));
}

export interface Ask extends Partial<Omit<Query, "trail">>, RankingOptions {
  trail?: string[];
  rules?: Content["rules"];
  scorers?: Record<string, Scorer>;
}

/** A model with no traffic, spoken to in paths. Its parts cross a structured clone, as they do from a worker. */
export async function buildSite(sketches: PageSketch[], categories: Content["categories"] = []) {
  const catalogue = openCatalogue(structuredClone(await buildCatalogue(sketchPages(sketches))));
  const network = openNetwork(structuredClone(buildNetwork(catalogue, { categories, rules: [] })));
  const traffic = openTraffic(emptyTraffic());
  const taste = openTaste(emptyTaste(), catalogue, (visitor) => traffic.history(visitor, 30));
  const model: Model = { catalogue, network, traffic, taste, ranker: openRanker(untrainedRanker()) };
  const page = (path: string) => catalogue.find(absolute(path))!;
  const rulesOf = (rules: Content["rules"] = []) => compileRules({ categories, rules }, catalogue);
  let clock = NOW - 30 * DAY;

  /** The arguments of `explain`: the recommender, then those of `recommend`. */
  function request(path: string, ask: Ask = {}) {
    const place = { url: absolute(path), page: page(path), trail: (ask.trail ?? []).map(page) };
    const query: Query = { limit: 5, now: NOW, algorithm: "related", ...ask, ...place };
    return [
      createRecommender({ ...ask, scorers: createScorers(ask.scorers) }),
      model,
      rulesOf(ask.rules),
      query,
    ] as const;
  }

  function items(path: string, ask?: Ask) {
    const [recommender, ...rest] = request(path, ask);
    return recommender.recommend(...rest);
  }

  return {
    ...model,
    model,
    page,
    rulesOf,
    request,
    items,
    box: (path: string, ask?: Ask) => items(path, ask).map(pathOf),
    read(visitor: string, paths: string[], view: Partial<View> = {}) {
      for (const path of paths) {
        clock += MINUTE;
        traffic.add({ visitor, page: page(path), time: clock, ...view });
      }
    },
  };
}

export type Site = Awaited<ReturnType<typeof buildSite>>;

/** A scorer with these opinions, and none of any other page. */
export function fixedScorer(site: Site, scores: Record<string, number>): Ask {
  const byPage = new Map(Object.entries(scores).map(([path, score]) => [site.page(path), score]));
  const fixed: Scorer = () => ({
    candidates: () => [...byPage.keys()],
    score: (pages) => pages.map((page) => byPage.get(page) ?? Number.NaN),
    reason: () => ({ kind: "popular" }),
    factors: (page) => [{ name: "fixed", value: byPage.get(page)! }],
  });
  return { algorithm: "fixed", scorers: { fixed } };
}

import type { Content } from "../../server/core/content.js";
import type { Impression, View } from "../../server/core/view.js";
import type { Subject } from "../../server/evaluate/subject.js";
import { createLogBuilder } from "../../server/model/traffic/log.js";
import { createRecommender } from "../../server/recommend/recommend.js";
import { createScorers } from "../../server/scorers/registry.js";
import type { Site } from "../support/model.js";

export interface Data extends Partial<Subject> {
  views?: View[];
  impressions?: Impression[];
  rules?: Content["rules"];
  limit?: number;
}

/** A site with some data, as the evaluations take it. */
export function prepare(site: Site, { views = [], impressions = [], rules, limit = 5, extra = {}, ...rest }: Data) {
  const builder = createLogBuilder();
  for (const view of views) builder.add(view);
  for (const impression of impressions) builder.addImpression(impression);
  const scorers = createScorers(extra);
  const { catalogue, network } = site;
  const defaults = { log: builder.finish(), ratings: [], images: new Map(), algorithms: [...scorers.keys()] };
  const subject: Subject = { catalogue, network, extra, ...defaults, ...rest };
  return {
    subject,
    scorers,
    serving: { recommender: createRecommender({ scorers }), rules: site.rulesOf(rules), limit },
  };
}

import type { PageId } from "../core/page.js";
import type { Random } from "../core/random.js";
import type { Rating } from "../core/view.js";
import type { ImageFeatures } from "../features/image/image-features.js";
import type { Model } from "../model/model.js";
import { untrainedRanker } from "../model/ranker/ranker.js";
import { openTaste, VIEWS_FOR_TASTE } from "../model/taste/taste.js";
import { trainTaste } from "../model/taste/train-taste.js";
import { type Log, viewAt, visitorAt } from "../model/traffic/log.js";
import { createReplay } from "../model/traffic/replay.js";
import { emptyTraffic, openTraffic } from "../model/traffic/traffic.js";
import { train } from "../scorers/auto/train.js";
import type { Scorer } from "../scorers/scorer.js";

/** A site and its data, with the algorithms to compare on them. */
export interface Subject extends Pick<Model, "catalogue" | "network"> {
  log: Log;
  ratings: readonly Rating[];
  images: ReadonlyMap<PageId, ImageFeatures>;
  defaultCorrelation?: number;
  /** The site's own scorers. */
  extra: Record<string, Scorer>;
  algorithms: readonly string[];
  onProgress?(stage: string, done: number, total: number): void;
}

/** The model that the engine would build from these data. The ranker is trained only where `auto` is compared. */
export function learnModel(subject: Subject, random: Random): Model {
  const { catalogue, network, log, extra, onProgress } = subject;
  onProgress?.("Training", 0, 2);
  const tasteData = trainTaste({ ...subject, readings: readingsOfRaters(subject), random });
  onProgress?.("Training", 1, 2);
  const { traffic: counts, ranker } = subject.algorithms.includes("auto")
    ? train({ log, catalogue, network, taste: openTaste(tasteData, catalogue), extra, random })
    : countOnly(subject);
  onProgress?.("Training", 2, 2);
  const traffic = openTraffic(counts);
  const taste = openTaste(tasteData, catalogue, (visitor) => traffic.history(visitor, VIEWS_FOR_TASTE));
  return { catalogue, network, traffic, ranker, taste };
}

function countOnly({ log, catalogue }: Subject): ReturnType<typeof train> {
  const replay = createReplay(log, emptyTraffic({ pages: catalogue.size, views: log.size }));
  replay.advanceTo(log.size);
  return { traffic: replay.traffic.data, ranker: untrainedRanker() };
}

function* readingsOfRaters({ log, ratings }: Subject) {
  const raters = new Set(ratings.map(({ visitor }) => visitor));
  for (let index = 0; index < log.size; index++) {
    const { page, seconds } = viewAt(log, index);
    const visitor = seconds === undefined ? undefined : visitorAt(log, index);
    if (seconds !== undefined && visitor !== undefined && raters.has(visitor)) yield { visitor, page, seconds };
  }
}

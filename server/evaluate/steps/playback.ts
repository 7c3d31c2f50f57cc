import { bisect } from "../../core/arrays.js";
import { append } from "../../core/groups.js";
import type { PageId } from "../../core/page.js";
import type { Random } from "../../core/random.js";
import { SECOND, SESSION_GAP } from "../../core/time.js";
import type { Rating, View } from "../../core/view.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";
import type { Model } from "../../model/model.js";
import { listAt } from "../../model/traffic/lists.js";
import { viewAt, visitKeyAt, visitorAt, visitorKeyAt } from "../../model/traffic/log.js";
import { recordView } from "../../model/traffic/record-view.js";
import { learnModel, type Subject } from "../subject.js";

export interface Playback {
  model: Model;
  /** Lets the model know the first `known` views, and whatever else had happened by the last of them. Gives its time. */
  advanceTo(known: number): number;
  /** Gives the catalogue back the pages that have not appeared yet. */
  end(): void;
}

/** A shown list is stored with its click, which may have come this much later. */
const CLICK_DELAY = SESSION_GAP;

/**
 * Builds a model from all that came before the view at `start`, then feeds it the rest as a running engine is fed.
 * Stored rows know their own future: a view its reading time, a list its click. Each is held back until it happened.
 */
export function startPlayback(subject: Subject, start: number, random: Random): Playback {
  const { log, catalogue } = subject;
  const { impressions } = log;
  const began = log.time[start];
  const dated = subject.ratings.filter((rating): rating is Required<Rating> => rating.time !== undefined);
  const ratings = dated.sort((a, b) => a.time - b.time);
  let rated = bisect(ratings.length, (place) => ratings[place].time >= began);
  let shown = bisect(impressions.time.length, (place) => impressions.time[place] + CLICK_DELAY >= began);
  let fed = start;

  const unborn = hideUntilPublished(catalogue);
  for (let index = 0; index < start; index++) unborn.reveal(log.page[index]);
  unborn.revealBefore(began);
  const past = { ...log, size: start, impressions: { ...impressions, time: impressions.time.subarray(0, shown) } };
  const model = learnModel({ ...subject, log: past, ratings: ratings.slice(0, rated) }, random);
  const { traffic, taste } = model;
  /** By the index of the first later view that finds them over. */
  const readings = new Map<number, View[]>();

  function feed(index: number): void {
    for (const reading of readings.get(index) ?? []) traffic.updateReading(reading);
    readings.delete(index);
    const { seconds, ...view } = viewAt(log, index);
    recordView(traffic.data, view, visitorKeyAt(log, index), visitKeyAt(log, index));
    unborn.reveal(view.page);
    const visitor = seconds === undefined ? undefined : visitorAt(log, index);
    if (seconds === undefined || visitor === undefined) return;
    const over = bisect(log.size, (later) => later > index && log.time[later] >= view.time + seconds * SECOND);
    append(readings, over, { ...view, visitor, seconds });
  }

  return {
    model,
    advanceTo(known) {
      for (; fed < known; fed++) feed(fed);
      const now = log.time[known - 1];
      for (; ratings[rated]?.time < now; rated++) {
        taste.rate(ratings[rated].visitor, ratings[rated].page, ratings[rated].rating);
      }
      for (; impressions.time[shown] + CLICK_DELAY < now; shown++) {
        const items = listAt(impressions.items, shown) ?? [];
        traffic.addImpression({ source: "recommendation", items, clicked: impressions.clicked[shown] });
      }
      unborn.revealBefore(now);
      return now;
    },
    end: () => unborn.revealBefore(Number.POSITIVE_INFINITY),
  };
}

/** A page is there from its date, or else from when it was found, or from its first view if that came sooner. */
function hideUntilPublished(catalogue: Catalogue) {
  const birthOf = (page: PageId) => catalogue.appeared(page) ?? Number.MIN_SAFE_INTEGER;
  const youngestFirst = Array.from({ length: catalogue.size }, (_, page) => page)
    .filter((page) => catalogue.isEligible(page))
    .sort((a, b) => birthOf(b) - birthOf(a));
  const hidden = new Set(youngestFirst);
  for (const page of hidden) catalogue.setStatus(page, "hidden");

  function reveal(page: PageId): void {
    if (hidden.delete(page)) catalogue.setStatus(page, "eligible");
  }
  function revealBefore(time: number): void {
    while (youngestFirst.length > 0 && birthOf(youngestFirst[youngestFirst.length - 1]) <= time) {
      reveal(youngestFirst.pop() as PageId);
    }
  }
  return { reveal, revealBefore };
}

import type { PageId } from "../core/page.js";
import { type Random, randomBelow } from "../core/random.js";
import { DAY } from "../core/time.js";
import type { Model } from "../model/model.js";
import type { Gate } from "./gate.js";
import { shortlist } from "./shortlist.js";

const NEW_FOR = 30 * DAY;
const FEW_VIEWS = 100;
const PAGES_CONSIDERED = 50;

/** The newest pages that few have seen, in a random order: without a first showing they could never earn a place. */
export function* newPages(model: Model, gate: Gate, now: number, random: Random): Generator<PageId> {
  const { catalogue, network, traffic } = model;
  const pages: PageId[] = [];
  let looked = 0;
  for (const page of shortlist("newest", catalogue.newest, gate, network, gate.box.earliest(now))) {
    const appeared = catalogue.appeared(page);
    if ((appeared ?? catalogue.firstSeen(page)) < now - NEW_FOR || looked++ === PAGES_CONSIDERED) break;
    if (appeared !== undefined && traffic.views(page) < FEW_VIEWS) pages.push(page);
  }
  while (pages.length > 0) yield* pages.splice(randomBelow(pages.length, random), 1);
}

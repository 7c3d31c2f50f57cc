import { topIndices } from "../core/arrays.js";
import type { PageId } from "../core/page.js";
import type { Model } from "../model/model.js";
import type { CorridorItem, CorridorReply, InterestReply } from "../protocol.js";
import { readCursor } from "./corridors/cursor.js";
import { corridorsOf, findCorridor } from "./corridors/names.js";
import { createGate, type Gate } from "./gate.js";
import type { Place, Rules } from "./rules.js";
import { takeRoom } from "./shortlist.js";

export { corridorsOf };

/** Of a longer corridor, this many of the pages still to come are ordered for the visitor: the best liked by all. */
const PERSONAL_PAGES = 3000;
/** How far a reply looks ahead for variety, in replies. */
const CAP_REACH = 10;

interface Reader extends Place {
  visitor?: string;
}

export interface CorridorQuery extends Reader {
  corridor: string;
  limit: number;
  cursor?: string;
}

/** The next pages of a corridor in the visitor's predicted order. An unknown corridor is empty. */
export function walkCorridor(model: Model, rules: Rules, query: CorridorQuery): CorridorReply {
  const { catalogue, taste } = model;
  const { visitor, limit } = query;
  const given = readCursor(query.cursor);
  const gate = gateOf(model, rules, query);
  const corridor = gate.box.hiding ? undefined : findCorridor(model, query.corridor);
  const pins = new Set(gate.box.pins.flatMap(({ pinnedPages }) => pinnedPages()));
  const pinned = new Set<PageId>();
  const others: PageId[] = [];
  let total = 0;
  for (const page of corridor?.pages ?? []) {
    const isPinned = pins.size > 0 && pins.has(page);
    if (isPinned ? gate.pinRefusal(page) : gate.refusal(page)) continue;
    total++;
    if (given.has(page)) continue;
    if (isPinned) pinned.add(page);
    else others.push(page);
  }
  if (!corridor || total === 0) return { title: "", total, items: [] };

  const first = [...pins].filter((page) => pinned.has(page)).slice(0, limit);
  const pages = [...first, ...bestOf(model, gate, others, limit - first.length, visitor, corridor.category)];
  const predicted = taste.predict(visitor, pages);
  const items = pages.map(
    (page, place): CorridorItem => ({
      url: catalogue.url(page),
      title: catalogue.title(page),
      image: catalogue.image(page),
      predicted: predicted[place],
      rating: visitor === undefined ? undefined : taste.ratingOf(visitor, page),
      corridors: corridorsOf(model, page).filter(({ id }) => id !== corridor.id),
    }),
  );
  const more = pages.length < pinned.size + others.length;
  return { title: corridor.title, total, items, cursor: more ? given.after(pages) : undefined };
}

/** The visitor's predicted rating of each link, or `null` where it may not be recommended. */
export function predictInterest(
  model: Model,
  rules: Rules,
  query: Reader & { links: readonly string[] },
): InterestReply {
  const gate = gateOf(model, rules, query);
  const pages = query.links.map((link) => model.catalogue.find(link) ?? -1);
  const predicted = model.taste.predict(query.visitor, pages);
  return { ratings: pages.map((page, place) => (gate.allows(page) ? predicted[place] : null)) };
}

function gateOf(model: Model, rules: Rules, reader: Reader): Gate {
  return createGate(model, rules.at(reader), { ...reader, trail: [] }, {});
}

/** A cap per category puts pages off to a later reply, since a corridor must in the end give them all. */
function bestOf(model: Model, gate: Gate, pages: PageId[], count: number, visitor?: string, own?: number): PageId[] {
  const { network, taste } = model;
  const scoresFor = (who: string | undefined, list: PageId[]) =>
    taste.predict(who, list).map((rating, place) => rating * gate.box.boostOf(list[place]));
  const shortlist = pages.length > PERSONAL_PAGES ? highest(pages, scoresFor(undefined, pages), PERSONAL_PAGES) : pages;
  const cap = gate.box.cap?.source.maxPerCategory;
  const best = topIndices(scoresFor(visitor, shortlist), cap === undefined ? count : count * CAP_REACH).map(
    (place) => shortlist[place],
  );
  if (cap === undefined) return best;
  const counts = new Map<number, number>();
  const fits = (page: PageId) =>
    takeRoom(
      counts,
      network.categoriesOf(page).filter((category) => category !== own),
      cap,
    );
  return [...new Set([...best.filter(fits), ...best])].slice(0, count);
}

function highest(pages: PageId[], scores: Float64Array, count: number): PageId[] {
  const least = scores.toSorted()[scores.length - count];
  const above = pages.filter((_, place) => scores[place] > least);
  return [...above, ...pages.filter((_, place) => scores[place] === least).slice(0, count - above.length)];
}

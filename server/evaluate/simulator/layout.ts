import type { PageId } from "../../core/page.js";
import { type Random, randomBelow, randomNormal, seededRandom } from "../../core/random.js";
import { randomFor, weighted, zipf } from "./draws.js";

/** What is true of a simulated site, and hidden from the engine. Page n is on topic n modulo `topics`. */
export interface Layout {
  seed: number;
  pages: number;
  topics: number;
  /** How strongly each page draws readers. */
  appeal: Float64Array;
  anyPage(random: Random): PageId;
  pageOn(topic: number, random: Random): PageId;
  linksOf(page: PageId): PageId[];
  /** One of the two topics that a visitor keeps coming back to. */
  favouriteOf(visitor: number, random: Random): number;
}

export const TOPICS_PER_SECTION = 8;
const STREAM = { links: 1, visitor: 2 };

export function createLayout(pages: number, seed: number): Layout {
  const random = seededRandom(seed);
  const topics = Math.ceil(Math.sqrt(pages) / 2);
  const appeal = Float64Array.from({ length: pages }, () => Math.exp(1.4 * randomNormal(random)));
  const pagesFrom = (first: number, stride: number) =>
    weighted(
      Array.from({ length: Math.ceil((pages - first) / stride) }, (_, place) => first + place * stride),
      (page) => appeal[page],
    );
  const anyPage = pagesFrom(0, 1);
  const byTopic = Array.from({ length: topics }, (_, topic) => pagesFrom(topic, topics));
  const links: PageId[][] = [];

  function drawLinks(page: PageId): PageId[] {
    const own = randomFor(seed, STREAM.links, page);
    const drawn = Array.from({ length: 4 + randomBelow(20, own) }, () =>
      own() < 0.7 ? byTopic[page % topics](own) : anyPage(own),
    );
    return [...new Set(drawn)].filter((other) => other !== page);
  }

  return {
    seed,
    pages,
    topics,
    appeal,
    anyPage,
    pageOn: (topic, own) => byTopic[topic](own),
    linksOf(page) {
      links[page] ??= drawLinks(page);
      return links[page];
    },
    favouriteOf: (visitor, own) => zipf(topics, randomFor(seed, STREAM.visitor, 2 * visitor + (own() < 0.7 ? 0 : 1))),
  };
}

import type { Page } from "../../core/page.js";
import { randomNormal, seededRandom } from "../../core/random.js";
import { SECOND } from "../../core/time.js";
import type { View } from "../../core/view.js";
import { contentOf, simulatedUrl } from "./content.js";
import { HABITS } from "./habits.js";
import { createLayout } from "./layout.js";

interface SimulationOptions {
  kind: keyof typeof HABITS;
  pages: number;
  visitors: number;
  views: number;
  seed?: number;
  /** The mean length of a page's text. At 0, pages have no text, links or categories. */
  words?: number;
  /** The share of visitors who are known. The others' views name only the page before. */
  consent?: number;
  /** The time of the first visit. */
  start?: number;
}

/** Both streams are made afresh on each call, the same for the same options, and are never held in memory. */
interface Simulation {
  pages(): Generator<Page>;
  /** Visit by visit, in the order that visits begin. */
  views(): Generator<View>;
}

const START = Date.UTC(2024, 0, 1);
const USUAL_SECONDS = 40;
const MAX_SECONDS = 900;

/** A made-up site with made-up readers, for tests and benchmarks. */
export function simulate(options: SimulationOptions): Simulation {
  const { kind, visitors, seed = 1, words = 0, consent = 1, start = START } = options;
  const layout = createLayout(options.pages, seed);
  return {
    *pages() {
      const { published } = HABITS[kind](layout);
      for (let id = 0; id < layout.pages; id++) {
        const content = words > 0 ? contentOf(layout, id, words) : { title: "", text: "", categories: [], links: [] };
        const dated = published && { published: start + Math.round(published(id)) };
        yield {
          id,
          url: simulatedUrl(id),
          ...content,
          ...dated,
          facets: {},
          status: "eligible",
          imported: true,
          firstSeen: start,
        };
      }
    },
    *views() {
      const habits = HABITS[kind](layout);
      const random = seededRandom(seed + 1);
      for (let count = 0; count < options.views; ) {
        const begun = Math.floor((count / options.views) * habits.span);
        const number = Math.floor(visitors * random() ** 1.5);
        const visitor = (number % 100) / 100 < consent ? `visitor-${number}` : undefined;
        let time = start + begun;
        let from: View["from"] = null;
        for (const page of habits.visit(number, begun, random).slice(0, options.views - count)) {
          const seconds = Math.min(Math.ceil(USUAL_SECONDS * Math.exp(randomNormal(random))), MAX_SECONDS);
          yield { page, time, visitor, from, seconds: habits.ordered ? seconds : undefined };
          if (habits.ordered) time += seconds * SECOND;
          from = page;
          count++;
        }
      }
    },
  };
}

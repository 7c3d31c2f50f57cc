import type { PageId } from "../../core/page.js";
import { type Random, randomBelow, shuffle } from "../../core/random.js";
import { DAY, HOUR, MINUTE } from "../../core/time.js";
import { randomFor, weighted, zipf } from "./draws.js";
import type { Layout } from "./layout.js";

/** How the readers of one kind of site move. Times count from the start of the log. */
export interface Habits {
  span: number;
  /** The views of a visit have times of their own, and an order that means something. */
  ordered: boolean;
  /** Visits are asked for oldest first. */
  visit(visitor: number, time: number, random: Random): PageId[];
  published?(page: PageId): number;
}

const TASK_STREAM = 4;

/** Goes on with the given chance after each page. A reader does not open a page twice. */
function walk(first: PageId, onward: number, random: Random, next: (page: PageId) => PageId): PageId[] {
  const pages = [first];
  while (random() < onward) {
    const page = next(pages[pages.length - 1]);
    if (!pages.includes(page)) pages.push(page);
  }
  return pages;
}

/** An encyclopedia or manual: readers follow links, the early ones more, and return to their own topics. */
function reference(layout: Layout): Habits {
  return {
    span: 90 * DAY,
    ordered: true,
    visit(visitor, _time, random) {
      const favourite = () => layout.pageOn(layout.favouriteOf(visitor, random), random);
      return walk(random() < 0.5 ? favourite() : layout.anyPage(random), 0.75, random, (page) => {
        const links = layout.linksOf(page);
        const luck = random();
        if (luck < 0.6 && links.length > 0) return links[zipf(links.length, random)];
        return luck < 0.75
          ? layout.pageOn(page % layout.topics, random)
          : luck < 0.9
            ? favourite()
            : layout.anyPage(random);
      });
    },
  };
}

/** Articles appear all the time and fade within hours. Readers stay on a topic, go to their own, or take the front page. */
function news({ pages, topics, appeal, favouriteOf }: Layout): Habits {
  const [span, backlog, fading, edition] = [2 * DAY, DAY, 3 * HOUR, 10 * MINUTE];
  const published = (page: PageId) => (page / pages) * (span + backlog) - backlog;
  let front: { until: number; any(random: Random): PageId; byTopic: ((random: Random) => PageId | undefined)[] };

  function frontPageAt(time: number): typeof front {
    const live = Array.from(
      { length: Math.floor(((time + backlog) / (span + backlog)) * pages) + 1 },
      (_, page) => page,
    );
    const pull = (page: PageId) => appeal[page] ** 1.5 * (Math.exp((published(page) - time) / fading) + 0.002);
    const byTopic = Array.from({ length: topics }, (): PageId[] => []);
    for (const page of live) byTopic[page % topics].push(page);
    return { until: time + edition, any: weighted(live, pull), byTopic: byTopic.map((own) => weighted(own, pull)) };
  }

  return {
    span,
    ordered: true,
    published,
    visit(visitor, time, random) {
      if (!front || time > front.until) front = frontPageAt(time);
      const on = (topic: number) => front.byTopic[topic](random) ?? front.any(random);
      const afresh = () => (random() < 0.35 ? on(favouriteOf(visitor, random)) : front.any(random));
      return walk(afresh(), 0.65, random, (page) => (random() < 0.3 ? on(page % topics) : afresh()));
    },
  };
}

/** Readers come with a task or two, each of which needs some of a set of pages, in no order. */
function portal({ pages, topics, seed, anyPage, pageOn }: Layout): Habits {
  const tasks = Array.from({ length: Math.ceil(pages / 4) }, (_, task) => {
    const random = randomFor(seed, TASK_STREAM, task);
    return Array.from({ length: 3 + randomBelow(6, random) }, () => ({
      page: random() < 0.6 ? pageOn(task % topics, random) : anyPage(random),
      need: 0.1 + 0.6 * random(),
    }));
  });
  return {
    span: 7 * DAY,
    ordered: false,
    visit(_visitor, _time, random) {
      const needed = new Set<PageId>();
      do {
        for (const { page, need } of tasks[zipf(tasks.length, random)]) if (random() < need) needed.add(page);
      } while (random() < 0.25);
      while (needed.size === 0 || random() < 0.3) needed.add(anyPage(random));
      return shuffle([...needed], random);
    },
  };
}

export const HABITS = { reference, news, portal };

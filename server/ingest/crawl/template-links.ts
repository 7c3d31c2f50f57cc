import type { Reading } from "../html/read-page.js";

const MIN_SAMPLE = 5;
export const FULL_SAMPLE = 30;
const MIN_SHARE = 0.6;

/** Finds the menus and footers that no markup gives away: links that stand alone on most pages. */
export function createTemplateLearner(known: string[]) {
  const counts = new Map<string, number>();
  let sampled = 0;
  let links = new Set(known);
  return {
    links: () => links,
    learn(readings: Reading[]): void {
      if (sampled >= FULL_SAMPLE) return;
      sampled += readings.length;
      for (const { blocks } of readings) {
        const bare = new Set(blocks.flatMap((block) => (block.isBare ? block.links : [])));
        for (const link of bare) counts.set(link, (counts.get(link) ?? 0) + 1);
      }
      if (sampled < MIN_SAMPLE) return;
      // A recrawl samples only the changed pages, which is too few to forget by.
      const common = [...counts.keys()].filter((link) => (counts.get(link) ?? 0) >= MIN_SHARE * sampled);
      links = new Set(sampled >= FULL_SAMPLE ? common : [...known, ...common]);
    },
  };
}

import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { randomBelow, seededRandom } from "../../dist/server/core/random.js";
import { simulatedUrl } from "../../dist/server/evaluate/simulator/content.js";
import { simulate } from "../../dist/server/evaluate/simulator/simulate.js";
import { readRows } from "../../dist/server/ingest/files/read-rows.js";

const SIZES = {
  small: { pages: 100, visitors: 1000, views: 10_000 },
  medium: { pages: 10_000, visitors: 100_000, views: 1_000_000 },
  large: { pages: 100_000, visitors: 1_000_000, views: 10_000_000 },
};
export const SITE_NAMES = [...Object.keys(SIZES), "wikispeedia"];

const REQUESTS = 50_000;

/** The site's files, and box requests that differ, drawn from all over its log. */
export async function prepareSite(name, folder, dataFolder) {
  const files =
    name === "wikispeedia"
      ? { pages: join(dataFolder, name, "pages.jsonl.gz"), visits: join(dataFolder, name, "visits.csv.gz") }
      : await writeSimulation(SIZES[name], folder);
  const random = seededRandom(1);
  const requests = [];
  let views = 0;
  let last = { trail: [] };
  for await (const rows of readRows("visits", files.visits)) {
    for (const { url, visitor, session } of rows) {
      const trail = visitor === last.visitor && session === last.session ? [...last.trail.slice(-9), last.url] : [];
      last = { url, trail, visitor, session };
      const place = views < REQUESTS ? views : randomBelow(views + 1, random);
      if (place < REQUESTS) requests[place] = structuredClone({ url, trail, visitor });
      views++;
    }
  }
  return { ...files, views, requests };
}

async function writeSimulation(size, folder) {
  const simulation = simulate({ kind: "reference", words: 300, ...size });
  const files = { pages: join(folder, "pages.jsonl"), visits: join(folder, "visits.csv") };
  function* pageLines() {
    for (const { url, title, text, categories, links } of simulation.pages()) {
      yield `${JSON.stringify({ url, title, text, categories, links })}\n`;
    }
  }
  function* visitLines() {
    let lines = "visitor,url,time,seconds\n";
    for (const { visitor, page, time, seconds } of simulation.views()) {
      lines += `${visitor},${simulatedUrl(page)},${time},${seconds}\n`;
      if (lines.length < 100_000) continue;
      yield lines;
      lines = "";
    }
    yield lines;
  }
  await pipeline(pageLines, createWriteStream(files.pages));
  await pipeline(visitLines, createWriteStream(files.visits));
  return files;
}

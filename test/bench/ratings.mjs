// Usage: node test/bench/ratings.mjs DATA
// DATA/movielens holds pages.jsonl.gz, ratings.csv.gz and cases.jsonl.gz, a line of which is {visitor, ratings: {URL: rating}}.
// DATA/paintings holds a pages.jsonl whose pages have images.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { NO_CONTENT } from "../../dist/server/core/content.js";
import { seededRandom } from "../../dist/server/core/random.js";
import { summarize } from "../../dist/server/evaluate/ratings/accuracy.js";
import { readRows } from "../../dist/server/ingest/files/read-rows.js";
import { describeImages } from "../../dist/server/ingest/images/describe-images.js";
import { buildCatalogue } from "../../dist/server/model/catalogue/build-catalogue.js";
import { openCatalogue } from "../../dist/server/model/catalogue/catalogue.js";
import { openTaste } from "../../dist/server/model/taste/taste.js";
import { trainTaste } from "../../dist/server/model/taste/train-taste.js";
import { buildNetwork } from "../../dist/server/network/build-network.js";
import { openNetwork } from "../../dist/server/network/network.js";

const CLI = fileURLToPath(new URL("../../dist/server/cli/main.js", import.meta.url));
const TOKEN = randomUUID();
const PREDICTORS = ["auto", "pearson", "combined", "extended", "text", "categories"];
const CORRIDOR = 1200;

if (!process.argv[2]) {
  console.error("Name the data folder: node test/bench/ratings.mjs DATA");
  process.exit(2);
}
const films = (name) => join(process.argv[2], "movielens", name);
const pages = await rowsOf("pages", films("pages.jsonl.gz"));
const ratings = await rowsOf("ratings", films("ratings.csv.gz"));
const byVisitor = new Map();
for (const row of ratings) if (!byVisitor.get(row.visitor)?.push(row)) byVisitor.set(row.visitor, [row]);
const raters = [...byVisitor.keys()].sort((a, b) => byVisitor.get(b).length - byVisitor.get(a).length);
const timedRaters = [raters[raters.length >> 1], raters[0]];

await withServer(async (rank) => {
  await accuracy(rank);
  const urls = pages.slice(0, CORRIDOR).map(({ url }) => url);
  const times = [];
  for (const visitor of raters.slice(0, 200)) {
    const start = performance.now();
    await rank({ visitor, urls });
    times.push(performance.now() - start);
  }
  console.log(
    `POST /api/rank with ${CORRIDOR} URLs, median round trip: ${times.sort((a, b) => a - b)[100].toFixed(1)} ms`,
  );
});
await modelSpeed();
await imageSpeed();

async function accuracy(rank) {
  const cases = gunzipSync(readFileSync(films("cases.jsonl.gz")))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const rated = new Set(ratings.map(({ url }) => url));
  const table = {};
  for (const algorithm of [...PREDICTORS, "visitor-mean"]) {
    const all = [];
    const unrated = [];
    for (const { visitor, ratings: truth } of cases) {
      const urls = Object.keys(truth);
      const own = byVisitor.get(visitor);
      const mean = own.reduce((sum, { rating }) => sum + rating, 0) / own.length;
      const items = PREDICTORS.includes(algorithm)
        ? await rank({ visitor, urls, algorithm })
        : urls.map((url) => ({ url, rating: mean }));
      const outcomeOf = (some) => ({
        visitor,
        predicted: some.map(({ rating }) => rating),
        actual: some.map(({ url }) => truth[url]),
      });
      all.push(outcomeOf(items));
      unrated.push(outcomeOf(items.filter(({ url }) => !rated.has(url))));
    }
    const { mae, standardError, rmse, corridorQuality } = summarize(algorithm, all, 3);
    const row = { mae, standardError, rmse, corridorQuality, maeOnUnratedPages: summarize(algorithm, unrated, 3).mae };
    table[algorithm] = Object.fromEntries(Object.entries(row).map(([name, value]) => [name, Number(value.toFixed(3))]));
  }
  console.table(table);
  const urls = cases.flatMap((one) => Object.keys(one.ratings));
  console.log(
    `${urls.length} ratings predicted, ${urls.filter((url) => !rated.has(url)).length} of them of unrated pages`,
  );
}

async function withServer(use) {
  const data = mkdtempSync(join(tmpdir(), "desirepath-bench-"));
  const env = { ...process.env, DESIREPATH_TOKEN: TOKEN, DESIREPATH_DATABASE_URL: undefined };
  const run = (...words) => execFileSync(process.execPath, [CLI, ...words, "--data", data], { env, stdio: "pipe" });
  run("import", "pages", films("pages.jsonl.gz"));
  run("import", "ratings", films("ratings.csv.gz"));
  const server = spawn(process.execPath, [CLI, "serve", "--port", "0", "--data", data], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  try {
    const [greeting] = await Promise.race([once(server.stdout, "data"), exited]);
    const origin = /http:\/\/[\d.:]+/.exec(greeting)?.[0];
    if (!origin) throw new Error("The server did not start");
    const base = `${origin}/desirepath`;
    while (!(await fetch(`${base}/ready`)).ok) await setTimeout(200);
    await use(async (body) => {
      const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
      const reply = await fetch(`${base}/api/rank`, { method: "POST", headers, body: JSON.stringify(body) });
      if (!reply.ok) throw new Error(await reply.text());
      return (await reply.json()).items;
    });
  } finally {
    server.kill();
    await exited;
    rmSync(data, { recursive: true });
  }
}

async function modelSpeed() {
  const catalogue = openCatalogue(
    await buildCatalogue(pages.map((page, id) => ({ ...page, id, status: "eligible", firstSeen: 0 }))),
  );
  const network = openNetwork(buildNetwork(catalogue, NO_CONTENT));
  const numbered = ratings.map((row) => ({ ...row, page: catalogue.find(row.url) }));
  let data;
  const training = await cpuMilliseconds(() => {
    data = trainTaste({ ratings: numbered, catalogue, network, images: new Map(), random: seededRandom(1) });
  });
  console.log(`Training on ${ratings.length} ratings: ${(training / 1000).toFixed(1)} s of CPU`);
  const taste = openTaste(data, catalogue);
  const corridor = [...pages.keys()].slice(0, CORRIDOR);
  for (const visitor of timedRaters) {
    const order = () => {
      const predicted = taste.predict(visitor, corridor);
      return corridor.toSorted((a, b) => predicted[b] - predicted[a]);
    };
    const fresh = await cpuMilliseconds((round) => {
      taste.rate(visitor, 0, round % 11);
      order();
    }, 100);
    const cached = await cpuMilliseconds(order, 100);
    console.log(
      `Ordering ${CORRIDOR} pages for a visitor with ${byVisitor.get(visitor).length} ratings: ` +
        `${fresh.toFixed(1)} ms of CPU after a new rating, then ${cached.toFixed(1)} ms`,
    );
  }
}

async function imageSpeed() {
  const paintings = await rowsOf("pages", join(process.argv[2], "paintings", "pages.jsonl"));
  const cache = { recall: async () => [], featuresOf: async () => undefined, save: async () => {} };
  let features;
  const time = await cpuMilliseconds(async () => {
    features = await describeImages({
      pages: paintings.map(({ image }, id) => ({ id, image })),
      cache,
      onWarning: console.warn,
    });
  });
  console.log(`Describing ${features.size} images: ${Math.round((1000 * features.size) / time)} a second of CPU`);
}

async function cpuMilliseconds(work, rounds = 1) {
  const start = process.cpuUsage();
  for (let round = 0; round < rounds; round++) await work(round);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / rounds;
}

async function rowsOf(kind, file) {
  const rows = [];
  for await (const batch of readRows(kind, file)) for (const row of batch) rows.push(row);
  return rows;
}

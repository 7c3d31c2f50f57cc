// Hit rate at 5 through `import` and `POST /recommendations`: node test/bench/next-click.mjs FOLDER [ROW]...
// FOLDER holds pages.jsonl.gz, visits.csv.gz, visits-small.csv.gz and cases.jsonl.gz, whose rows are later steps:
// {visitor, trail, url, next}.
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import express from "express";
import { desirepath } from "../../dist/server/index.js";

const TOKEN = "a-token-for-this-benchmark-only";
const ROWS = {
  none: {},
  small: { visits: "visits-small.csv.gz" },
  all: { visits: "visits.csv.gz", alsoWithoutConsent: true },
  "no-links": { visits: "visits.csv.gz", withoutLinks: true },
};

const [folder, ...names] = process.argv.slice(2);
if (!folder || names.some((name) => !(name in ROWS))) {
  console.error(`Give the data folder, and then any of: ${Object.keys(ROWS).join(", ")}.`);
  process.exit(1);
}
const rowsIn = (file) =>
  String(gunzipSync(readFileSync(join(folder, file))))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const cases = rowsIn("cases.jsonl.gz");

async function hitRate(port, questionOf) {
  let hits = 0;
  for (const step of cases) {
    const reply = await fetch(`http://127.0.0.1:${port}/desirepath/recommendations`, {
      method: "POST",
      headers: { authorization: `Bearer ${TOKEN}` },
      body: JSON.stringify({ ...questionOf(step), limit: 5 }),
    });
    if ((await reply.json()).items.some(({ url }) => url === step.next)) hits++;
  }
  return (hits / cases.length).toFixed(3);
}

for (const name of names.length > 0 ? names : Object.keys(ROWS)) {
  const { visits, withoutLinks, alsoWithoutConsent } = ROWS[name];
  const data = mkdtempSync(join(tmpdir(), "desirepath-bench-"));
  const engine = await desirepath({
    data,
    token: TOKEN,
    crawl: false,
    logger: { info() {}, warn: console.warn, error: console.error },
  });
  const server = express().use(engine).listen(0, "127.0.0.1");
  try {
    await once(server, "listening");
    const { port } = server.address();
    await engine.import(
      "pages",
      rowsIn("pages.jsonl.gz").map((page) => (withoutLinks ? { ...page, links: [] } : page)),
    );
    if (visits) await engine.import("visits", join(folder, visits));
    console.log(name, await hitRate(port, ({ visitor, trail, url }) => ({ visitor, trail, url })));
    if (!alsoWithoutConsent) continue;
    console.log(`${name}, without consent`, await hitRate(port, ({ trail, url }) => ({ trail: trail.slice(-1), url })));
  } finally {
    server.close();
    await engine.close();
    rmSync(data, { recursive: true, force: true });
  }
}

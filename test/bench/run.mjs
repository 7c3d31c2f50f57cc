// Usage: npm run bench -- [DATA] [--only small,medium,large,wikispeedia,crawl,widget] [--via middleware,serve] [--postgres URL]
// DATA/wikispeedia holds pages.jsonl.gz and visits.csv.gz. The large site needs about 6 GB of disk and 40 minutes.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import pg from "pg";
import { measureCrawl } from "./crawling.mjs";
import { measureSite, SERVERS } from "./serving.mjs";
import { prepareSite, SITE_NAMES } from "./sites.mjs";
import { measureWidget } from "./widget.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, via: { type: "string" }, postgres: { type: "string" } },
});
const [dataFolder] = positionals;
const available = [...SITE_NAMES, "crawl", "widget"].filter((name) => dataFolder || name !== "wikispeedia");
const parts = values.only?.split(",") ?? available;
if (parts.some((part) => !available.includes(part))) {
  console.error(`--only takes ${available.join(", ")}; wikispeedia needs the data folder.`);
  process.exit(1);
}
const servers = values.via?.split(",") ?? Object.keys(SERVERS);
if (servers.some((name) => !(name in SERVERS))) {
  console.error(`--via takes ${Object.keys(SERVERS).join(", ")}.`);
  process.exit(1);
}

const show = (name, figure) => console.log(`  ${name.padEnd(56)} ${figure}`);
console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, ${values.postgres ? "PostgreSQL" : "SQLite"}`,
);
show(
  "widget.js, gzipped",
  `${gzipSync(readFileSync(new URL("../../dist/widget/widget.js", import.meta.url)), { level: 9 }).length} bytes`,
);

for (const part of parts) {
  console.log(part);
  const folder = mkdtempSync(join(tmpdir(), "desirepath-bench-"));
  try {
    if (part === "crawl") await measureCrawl(folder, show);
    else if (part === "widget") await measureWidget(folder, show);
    else {
      const site = await prepareSite(part, folder, dataFolder);
      await withDatabase((databaseUrl) =>
        measureSite(site, { data: join(folder, "data"), databaseUrl }, servers, show),
      );
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function withDatabase(use) {
  if (!values.postgres) return use("");
  const name = `desirepath_bench_${process.pid}`;
  const client = new pg.Client(values.postgres);
  await client.connect();
  await client.query(`create database ${name}`);
  try {
    await use(new URL(name, values.postgres).href);
  } finally {
    await client.query(`drop database ${name} with (force)`);
    await client.end();
  }
}

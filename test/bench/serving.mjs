import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { compare } from "./compare.mjs";
import { measureDashboard } from "./dashboard.mjs";
import { measureHostRoutes } from "./host-routes.mjs";
import { latency } from "./load.mjs";
import { cli, secondsOf, secondsToIndex, startHost, startStandalone } from "./processes.mjs";
import { requestKinds } from "./requests.mjs";

export const SERVERS = { middleware: startHost, serve: startStandalone };

const RATE = 1000;
const STEADY_TIME = 20_000;
const SWAP_TIME = 1000;

/** A site's whole life: import, first start, then load through each of the named servers. */
export async function measureSite(site, location, servers, show) {
  await measureCommands(site, location, show);
  show("text index, with links and addresses", `${(await secondsToIndex(location)).toFixed(1)} s`);
  const first = await measureStart("untrained", () => startHost(location), show);
  await showStall("first build and swap, no load", first, show);
  await showMemory("first start", first, show);
  await first.stop();
  await measureHostRoutes(location, show);

  const kinds = requestKinds(site);
  const bare = await startHost();
  const reference = { port: bare.port, request: kinds.bare };
  await compare([reference], { rounds: 1 });
  show("latency, bare Express, steady", await steadyLatency(bare, kinds.bare));
  for (const name of servers) {
    const showHere = (what, figure) => show(`${name}: ${what}`, figure);
    const server = await measureStart("saved model", () => SERVERS[name](location), showHere);
    async function showRate(what, request, options) {
      const [theirs, ours] = await compare([reference, { port: server.port, request }], options);
      const rates = `${Math.round(ours.rate)}/s against ${Math.round(theirs.rate)}/s`;
      showHere(what, `${ours.ratio.toFixed(2)} of bare Express (${rates})`);
    }
    await showRate("auto, known visitors", kinds.known);
    await showRate("auto, no consent", kinds.anonymous);
    showHere("latency, steady", await steadyLatency(server, kinds.known));
    await showMemory("serving", server, showHere);
    if (name === servers[0]) await measureDashboard(server, site, show);
    await measureRebuild(site.requests.pop(), location, server, kinds.known, showHere);
    await showRate("durable events, browser", kinds.event, { connections: 128 });
    await showRate("durable events, /api/visits", kinds.visit, { connections: 128 });
    await server.stop();
    // The next server starts from a model that covers those events.
    const next = await startHost(location);
    await next.untilReady();
    await next.stop();
  }
  await bare.stop();
}

async function measureCommands(site, location, show) {
  show("import pages", `${(await secondsOf(() => cli(location, "import", "pages", site.pages))).toFixed(1)} s`);
  const importing = await secondsOf(() => cli(location, "import", "visits", site.visits));
  show("import visits", `${Math.round(site.views / importing)}/s (${importing.toFixed(1)} s)`);
  for (const command of [["backup", join(location.data, "site.backup")], ["evaluate"]]) {
    show(command[0], `${(await secondsOf(() => cli(location, ...command))).toFixed(1)} s`);
  }
}

async function measureStart(name, start, show) {
  let server;
  const seconds = await secondsOf(async () => {
    server = await start();
    await server.call("watchLoop");
    await server.untilReady();
  });
  show(`start to ready, ${name}`, `${seconds.toFixed(2)} s`);
  return server;
}

/** A new page and an erasure leave no part of the model as it was. */
async function measureRebuild({ url, visitor }, location, server, request, show) {
  const file = join(location.data, "new-page.jsonl");
  writeFileSync(file, JSON.stringify({ url: `${url}-sequel`, title: "A new page" }));
  await server.call("takeJobs");
  await cli(location, "import", "pages", file);
  await server.ask("api/erase", { visitor });
  const erased = Date.now() / 1000;
  await server.call("watchLoop");
  async function untilSwapped() {
    while ((await server.trainedAt()) < erased) await sleep(1000);
  }
  const { times, sentAt } = await latency(server.port, request, { rate: RATE, until: untilSwapped() });
  // The engine rests between builds, and requests in a rest would flatter the figure.
  const jobs = await server.call("takeJobs");
  const isInJob = (time) => jobs.some(({ start, end }) => time >= start && time <= end + SWAP_TIME);
  show("latency, in a rebuild", percentiles(times.filter((_, place) => isInJob(sentAt[place]))));
  show(
    "the rebuild under that load",
    `${(jobs.reduce((sum, job) => sum + job.end - job.start, 0) / 1000).toFixed(0)} s`,
  );
  await showStall("rebuild and swap under load", server, show);
  await showMemory("rebuild", server, show);
}

async function steadyLatency(server, request) {
  return percentiles((await latency(server.port, request, { rate: RATE, until: sleep(STEADY_TIME) })).times);
}

function percentiles(times) {
  const sorted = Float64Array.from(times).sort();
  const at = (share) => sorted[Math.floor(share * sorted.length)].toFixed(1);
  return `p50 ${at(0.5)}, p90 ${at(0.9)}, p99 ${at(0.99)} ms`;
}

async function showStall(name, server, show) {
  show(`longest stall, ${name}`, `${(await server.call("longestStall")).toFixed(1)} ms`);
}

async function showMemory(name, server, show) {
  const { now, peak } = await server.call("memory");
  show(`memory, ${name}`, `${Math.round(now)} MB, at peak ${Math.round(peak)} MB`);
}

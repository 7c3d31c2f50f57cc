import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { measureDashboard } from "./dashboard.mjs";
import { latency, post, throughput } from "./load.mjs";
import { cli, OWNER, secondsOf, startHost } from "./processes.mjs";

const BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

/** A site's whole life: import, first start, restart, then load. */
export async function measureSite(site, location, show) {
  show("import pages", `${(await secondsOf(() => cli(location, "import", "pages", site.pages))).toFixed(1)} s`);
  const importing = await secondsOf(() => cli(location, "import", "visits", site.visits));
  show("import visits", `${Math.round(site.views / importing)}/s (${importing.toFixed(1)} s)`);

  await measureCommands(location, show);

  let host;
  const start = async () => {
    host = await startHost(location);
    await host.untilReady();
  };
  show("start to ready, untrained", `${(await secondsOf(start)).toFixed(1)} s`);
  show("memory at peak, first start", `${Math.round((await host.call("memory")).peak)} MB`);
  await host.stop();
  show("start to ready, saved model", `${(await secondsOf(start)).toFixed(2)} s`);

  const bare = await startHost();
  const kinds = requestKinds(site);
  await compare("the host's own route", host, kinds.bare, bare, kinds.bare, show, { seconds: 0.25, rounds: 41 });
  await compare("auto, known visitors", host, kinds.known, bare, kinds.bare, show);
  await compare("auto, no consent", host, kinds.anonymous, bare, kinds.bare, show);
  const steady = await latency(host.port, kinds.known, { rate: 1000, until: sleep(15_000) });
  show("latency at 1,000/s", percentiles(steady));
  show("memory while serving", `${Math.round((await host.call("memory")).now)} MB`);
  await measureDashboard(host, site, show);

  // An erasure makes the whole model stale.
  await host.ask("api/erase", { visitor: site.requests[0].visitor });
  await host.call("watchLoop");
  const retraining = await latency(host.port, kinds.known, { rate: 1000, until: host.call("ready") });
  show("latency during a retrain", percentiles(retraining));
  show("longest stall, retrain and swap", `${(await host.call("longestStall")).toFixed(1)} ms`);
  show("memory at peak, retrain", `${Math.round((await host.call("memory")).peak)} MB`);

  await compare("durable events, browser", host, kinds.event, bare, kinds.bare, show, { connections: 128 });
  await compare("durable events, /api/visits", host, kinds.visit, bare, kinds.bare, show, { connections: 128 });
  await Promise.all([host.stop(), bare.stop()]);
}

async function measureCommands(location, show) {
  for (const command of [["backup", join(location.data, "site.backup")], ["evaluate"]]) {
    show(command[0], `${(await secondsOf(() => cli(location, ...command))).toFixed(1)} s`);
  }
}

function requestKinds({ requests }) {
  let count = 0;
  const next = () => requests[count++ % requests.length];
  // Many readers, as a proxy on loopback would name them: each stays within the rate limit and the cap on votes.
  const reader = () => ({ "user-agent": BROWSER, "x-forwarded-for": `10.${(count >> 8) % 200}.${count % 256}.1` });
  const unconsented = ({ url, trail }) => ({ url, trail: trail.slice(-1) });
  return {
    bare: () => post("/bare", next()),
    known: () => post("/desirepath/recommendations", next(), OWNER),
    anonymous: () => post("/desirepath/recommendations", unconsented(next()), reader()),
    event() {
      const { url, trail } = next();
      const id = `${Math.random().toString(36).slice(2)}-${count}-view`;
      return post(
        "/desirepath/events",
        { events: [{ type: "view", id, url, from: trail.at(-1), seconds: 0 }] },
        reader(),
      );
    },
    visit() {
      const { url, visitor } = next();
      return post("/desirepath/api/visits", [{ id: `visit-${count}`, url, visitor, time: Date.now() }], OWNER);
    },
  };
}

/** The two take turns, so that a machine whose speed drifts is fair to both, after a round to warm up. */
async function compare(name, host, request, bare, bareRequest, show, { seconds = 1, rounds = 5, connections } = {}) {
  const results = [];
  for (let round = 0; round <= rounds; round++) {
    const load = { seconds: round === 0 ? 2 : seconds, connections };
    const ours = await throughput(host.port, request, load);
    const theirs = await throughput(bare.port, bareRequest, load);
    if (round > 0) results.push({ ours, theirs, ratio: ours / theirs });
  }
  const { ours, theirs, ratio } = results.sort((a, b) => a.ratio - b.ratio)[rounds >> 1];
  show(name, `${ratio.toFixed(2)} of bare Express (${Math.round(ours)}/s against ${Math.round(theirs)}/s)`);
}

function percentiles(at) {
  return `p50 ${at(0.5).toFixed(1)}, p90 ${at(0.9).toFixed(1)}, p99 ${at(0.99).toFixed(1)} ms`;
}

import { compare } from "./compare.mjs";
import { post } from "./load.mjs";
import { startHost } from "./processes.mjs";

/** Two processes of the same app differ by a per cent or two, so each is started several times. */
const STARTS = 4;

/** What the engine costs a route that is not its own, beside what any middleware, and any 15 MB of heap, would. */
export async function measureHostRoutes(location, show) {
  const apps = {
    "the same app": "nothing",
    "with an empty middleware": "empty middleware",
    "with idle objects": "ballast",
    "with the engine": location,
  };
  let count = 0;
  const request = () => post("/bare", { url: `/${count++}` });
  const sums = Object.keys(apps).map(() => 0);
  for (let start = 0; start < STARTS; start++) {
    const hosts = await Promise.all(Object.values(apps).map((options) => startHost(options)));
    await hosts.at(-1).untilReady();
    const contestants = hosts.map(({ port }) => ({ port, request }));
    for (const [place, { rate }] of (await compare(contestants, { seconds: 0.2, rounds: 12 })).entries()) {
      sums[place] += rate / STARTS;
    }
    await Promise.all(hosts.map((host) => host.stop()));
  }
  for (const [place, name] of Object.keys(apps).entries()) {
    show(`host's route, ${name}`, `${(sums[place] / sums[0]).toFixed(3)} (${Math.round(sums[place])}/s)`);
  }
}

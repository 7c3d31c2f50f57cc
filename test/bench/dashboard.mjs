import { setTimeout as sleep } from "node:timers/promises";
import { secondsOf } from "./processes.mjs";

/** What each screen asks of the engine. */
const screens = ([{ url }, { url: other }]) => ({
  "results, 30 days": ["results?range=30"],
  "results, all time": ["results?range=all"],
  experiments: ["experiments"],
  status: ["status"],
  map: ["map"],
  "suggested jumps": ["map/suggestions"],
  rules: ["rules"],
  history: ["content/history"],
  "page search": [`pages?q=${encodeURIComponent(other.split("/").at(-1))}`],
  why: ["why", { url, other }],
  "before and after": ["content/preview", { basedOn: 0, url, edit: { type: "addRule", rule: { exclude: [other] } } }],
});

/** The first look may have to prepare what later ones reuse. */
export async function measureDashboard(host, { requests }, show) {
  const counting = await secondsOf(async () => {
    while ((await host.ask("dashboard/api/results?range=all")).freshness !== "current") await sleep(500);
  });
  show("dashboard: first count of the log", `${counting.toFixed(1)} s`);
  for (const name of Object.keys(screens(requests))) {
    const times = [];
    for (const offset of [0, 2]) {
      const [route, body] = screens(requests.slice(offset, offset + 2))[name];
      times.push(Math.round(1000 * (await secondsOf(() => host.ask(`dashboard/api/${route}`, body)))));
    }
    show(`dashboard: ${name}`, `${times[0]} ms, then ${times[1]} ms`);
  }
}

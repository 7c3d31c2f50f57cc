// The widget in Chromium, on a simulated site behind a network with a 40 ms round trip.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import express from "express";
import { chromium } from "playwright-core";
import { simulate } from "../../dist/server/evaluate/simulator/simulate.js";
import { desirepath } from "../../dist/server/index.js";
import { executablePath, NO_CHROMIUM } from "../support/chromium.mjs";
import { TOKEN } from "./processes.mjs";

const ROUND_TRIP = 40;
const RUNS = 3;
const USER_AGENT =
  "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36";

const PAGES = [...simulate({ kind: "reference", pages: 40, visitors: 1, views: 0, words: 80 }).pages()];
const TAG = '<script src="/desirepath/widget.js" defer></script>';
const PARAGRAPHS = { short: 1, ordinary: 30, "very long": 3000 };
const PLACEMENTS = {
  "after an article": (text) => `<main><article>${text}</article></main>`,
  "at an article's end": (text) => `<main style="display: flex"><article>${text}</article><aside>Menu</aside></main>`,
  "at the end of main": (text) => `<main>${text}</main>`,
  "after the paragraphs": (text) => `<div>${text}</div>`,
  "a written list": (text) => `${text}<desirepath-box></desirepath-box>`,
  "written cards": (text) => `${text}<desirepath-box layout="cards" limit="4"></desirepath-box>`,
  "with a min-height": (text) =>
    `${text}<desirepath-box style="display: flow-root; min-height: 33em"></desirepath-box>`,
};
/** By the folder that a page is in. */
const LINKS = { full: 4, few: 2, none: 0 };
const RULES = [
  { on: ["/few/**"], exclude: PAGES.slice(LINKS.few).map(({ url }) => new URL(url).pathname) },
  { on: ["/none/**"], hideBox: true },
];

function pageOf({ length, placement = "after an article", tag = TAG }) {
  const paragraphs = Array.from({ length: PARAGRAPHS[length] }, (_, index) => {
    const { text, title, url } = PAGES[index % PAGES.length];
    return `<p>${text} <a href="${new URL(url).pathname}"><em>${title}</em></a></p>`;
  });
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Simulated</title><link rel="icon" href="data:,">
    ${tag}
    <body style="max-width: 44em; margin: auto; font: 16px/1.5 sans-serif">
    ${PLACEMENTS[placement](`<h1>Simulated</h1>${paragraphs.join("")}`)}
    <footer style="background: #ddd; height: 10em">The footer</footer>`;
}

async function startSite(folder) {
  const app = express();
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  const site = { url: `http://127.0.0.1:${server.address().port}`, html: "", asked: [], close };
  const content = join(folder, "content.json");
  writeFileSync(content, JSON.stringify({ rules: RULES }));
  const logger = { info() {}, warn() {}, error: (_, message) => console.error(message) };
  const engine = await desirepath({
    site: site.url,
    data: folder,
    databaseUrl: "",
    crawl: false,
    content,
    logger,
    token: TOKEN,
  });
  const moved = ({ url, title, text }) => ({ url: site.url + new URL(url).pathname, title, text });
  await engine.import("pages", PAGES.map(moved));
  app.use(async (request, _response, next) => {
    if (/^\/desirepath\/(?!widget\.js|events)/.test(request.path)) site.asked.push(request.path);
    await sleep(ROUND_TRIP);
    next();
  });
  app.use(engine, (_request, response) => response.send(site.html));
  async function close() {
    server.close();
    await engine.close();
  }
  return site;
}

/** In ms. The pages have no script of their own, so all script is the widget's, with the layout that it forces. */
function longestTasks(trace) {
  const { traceEvents } = JSON.parse(trace);
  const { pid, tid, ts: start } = traceEvents.findLast(({ name }) => name === "CommitLoad");
  const events = traceEvents.filter((event) => event.pid === pid && event.tid === tid && event.ts > start && event.dur);
  const within = (outer) => (event) => event !== outer && event.ts >= outer.ts && event.ts < outer.ts + outer.dur;
  const calls = events.filter(({ name }) => /^(EvaluateScript|FunctionCall|RunMicrotasks)$/.test(name));
  const scripts = calls.filter((call) => !calls.some((other) => within(other)(call)));
  const tasks = events.filter(({ name }) => name === "RunTask");
  const scriptIn = (task) => scripts.filter(within(task)).reduce((sum, { dur }) => sum + dur, 0);
  return { ours: Math.max(...tasks.map(scriptIn)) / 1000, any: Math.max(...tasks.map(({ dur }) => dur)) / 1000 };
}

function sumOfShifts() {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
}

/** One page view, as the reader's first on the site or with the script in the browser's cache. */
async function load(page, site, { reply = "full", cached, slowdown = 1, traced, ...layout }) {
  const session = await page.context().newCDPSession(page);
  site.html = "";
  await page.goto(site.url);
  if (cached) await page.evaluate(() => fetch("/desirepath/widget.js").then((script) => script.text()));
  else await session.send("Network.clearBrowserCache");
  await session.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  Object.assign(site, { html: pageOf(layout), asked: [] });
  const browser = page.context().browser();
  if (traced)
    await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  const hasWidget = layout.tag !== "";
  await Promise.all([hasWidget && page.waitForResponse("**/recommendations"), page.goto(`${site.url}/${reply}/page`)]);
  // Long enough for the widget's second look at the page.
  await sleep(traced ? 300 * slowdown : 300);
  const tasks = traced && longestTasks(await browser.stopTracing());
  await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await session.detach();
  const links = await page.locator("desirepath-box [part=link]").count();
  if (hasWidget && Math.min(links, LINKS.full) !== LINKS[reply])
    throw new Error(`A box that should be ${reply} has ${links} links.`);
  return { ...tasks, requests: site.asked.length, shift: await page.evaluate(sumOfShifts) };
}

export async function measureWidget(folder, show) {
  if (!executablePath) return show("skipped", NO_CHROMIUM);
  const site = await startSite(folder);
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-gpu"];
  const browser = await chromium.launch({ executablePath, args });
  const page = await browser.newPage({ userAgent: USER_AGENT, viewport: { width: 1280, height: 1000 } });

  /** For each figure, its median on a first visit and with the script cached. */
  async function both(figures, digits, options, runs = 1) {
    const loads = [[], []];
    for (const [cached, results] of loads.entries()) {
      while (results.length < runs) results.push(await load(page, site, { ...options, cached }));
    }
    const median = (results, figure) => results.map((result) => result[figure]).sort((a, b) => a - b)[runs >> 1];
    return figures.map((figure) => loads.map((results) => median(results, figure).toFixed(digits)).join(", "));
  }

  try {
    const script = await fetch(`${site.url}/desirepath/widget.js`);
    show("widget.js as served, gzipped", `${script.headers.get("content-length")} bytes`);
    show("", "first visit, script cached");
    show("round trips from script to filled box", await both(["requests"], 0, { length: "ordinary" }));
    for (const length of ["ordinary", "very long"]) {
      for (const slowdown of [1, 4]) {
        const options = { length, slowdown, traced: true };
        const [ours, any] = await both(["ours", "any"], 0, options, RUNS);
        const [bare] = await both(["any"], 0, { ...options, tag: "" }, RUNS);
        show(`longest script, ${length}, CPU ÷ ${slowdown}`, `${ours} ms; any task ${any}; without the tag ${bare}`);
      }
      show(`shift, ${length} page`, await both(["shift"], 3, { length }));
    }
    show("shift with the box on screen", 'first visit, the same with blocking="render"');
    const cases = [
      ...Object.keys(PLACEMENTS).map((placement) => [placement, { placement }]),
      ["two links of five", { reply: "few" }],
      ["no links", { reply: "none" }],
    ];
    for (const [name, options] of cases) {
      const shiftWith = async (tag) => (await load(page, site, { length: "short", tag, ...options })).shift.toFixed(3);
      show(`  ${name}`, `${await shiftWith(TAG)}, ${await shiftWith(TAG.replace("defer", 'defer blocking="render"'))}`);
    }
  } finally {
    await browser.close();
    await site.close();
  }
}

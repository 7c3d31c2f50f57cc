// The host under test: an Express app with one bare JSON route and, if options are given, the engine.
import { once } from "node:events";
import { monitorEventLoopDelay } from "node:perf_hooks";
import express from "express";

const options = process.argv[2] && JSON.parse(process.argv[2]);
const app = express();
let engine;
if (options) {
  const { desirepath } = await import("../../dist/server/index.js");
  const logger = { info() {}, warn() {}, error: (_, message) => console.error(message) };
  engine = await desirepath({ ...options, logger });
  app.use(engine);
}
app.post("/bare", express.json(), (request, response) => response.json({ url: request.body.url }));
const server = app.listen(0, "127.0.0.1");
server.keepAliveTimeout = 0;
await once(server, "listening");

const delay = monitorEventLoopDelay({ resolution: 1 });
const calls = {
  ready: () => engine.ready(),
  crawl: () => engine.crawl(),
  watchLoop() {
    delay.reset();
    delay.enable();
  },
  longestStall() {
    delay.disable();
    return delay.max / 1e6;
  },
  memory: () => ({ now: process.memoryUsage.rss() / 1e6, peak: (process.resourceUsage().maxRSS * 1024) / 1e6 }),
  close: () => engine?.close(),
};
process.on("message", async (name) => process.send({ name, result: await calls[name]() }));
process.on("disconnect", () => process.exit());
process.send({ port: server.address().port });

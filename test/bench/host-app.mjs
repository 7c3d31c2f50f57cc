// An Express app with one bare JSON route. Its argument is the engine's options, or the name of a control.
import { once } from "node:events";
import express from "express";
import { calls } from "./probe.mjs";

const BALLAST_OBJECTS = 150_000;

const given = JSON.parse(process.argv[2]);
const app = express();
if (given === "empty middleware") app.use((_request, _response, next) => next());
if (given === "ballast") app.locals.ballast = Array.from({ length: BALLAST_OBJECTS }, (_, n) => ({ n, text: `#${n}` }));
if (typeof given === "object") {
  const { desirepath } = await import("../../dist/server/index.js");
  const logger = { info() {}, warn() {}, error: (_, message) => console.error(message) };
  const engine = await desirepath({ ...given, logger });
  app.use(engine);
  calls.crawl = engine.crawl;
  process.once("SIGTERM", () => engine.close().then(() => process.exit()));
}
app.post("/bare", express.json(), (request, response) => response.json({ url: request.body.url }));
const server = app.listen(0, "127.0.0.1");
server.keepAliveTimeout = 0;
await once(server, "listening");
console.log(`Listening on http://127.0.0.1:${server.address().port}`);

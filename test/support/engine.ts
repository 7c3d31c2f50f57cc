import express from "express";
import { desirepath } from "../../server/index.js";
import { listen } from "./listen.js";
import { newFolder } from "./scratch-files.js";
import { USER_AGENT } from "./user-agent.js";

export const TOKEN = "owner-token-for-tests";
export const OWNER = { authorization: `Bearer ${TOKEN}` };
export const READER = { "user-agent": USER_AGENT };
/** Engine options that keep a test's output to its errors. */
export const QUIET = { token: TOKEN, logger: { info() {}, warn() {}, error: console.error } };

/** POSTs JSON to one of the engine's routes, as a reader's browser unless the headers say otherwise. */
export async function postTo(base: string, route: string, body: unknown, headers = {}) {
  const response = await fetch(`${base}/desirepath/${route}`, {
    method: "POST",
    body: JSON.stringify(body),
    headers: { ...READER, ...headers },
  });
  const text = await response.text();
  return { status: response.status, headers: response.headers, body: text ? JSON.parse(text) : undefined };
}

/**
 * An Express app on a free loopback port with the engine mounted, in a data folder of its own unless one is given.
 * `options` may be a function of the app's URL; `before(app)` and `after(app, engine)` add the host's own routes;
 * `pages` and `visits` are rows to import.
 */
export async function startTestEngine(options: any = {}, { before, after, pages, visits }: any = {}) {
  const app = express();
  const server = await listen(app);
  const { port, origin: url } = server;
  const given = typeof options === "function" ? options(url) : options;
  const data = given.data ?? newFolder();
  const logged: string[] = [];
  const keep = (fields, message) => logged.push(`${message} ${JSON.stringify(fields)}`);
  const logger = { info: keep, warn: keep, error: keep };
  before?.(app);
  const engine = await desirepath({ token: TOKEN, databaseUrl: "", logger, ...given, data }).catch((error) => {
    server.close();
    throw error;
  });
  app.use(engine);
  after?.(app, engine);
  if (pages) await engine.import("pages", pages);
  if (visits) await engine.import("visits", visits);

  return {
    engine,
    app,
    url,
    port,
    data,
    logged,
    post: (route: string, body: unknown, headers = {}) => postTo(url, route, body, headers),
    /** The URLs in a box, asked for as the owner. */
    box: async (body: object): Promise<string[]> =>
      (await postTo(url, "recommendations", body, OWNER)).body.items.map((item) => item.url),
    async close() {
      server.close();
      await engine.close();
    },
  };
}

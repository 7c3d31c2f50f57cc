import { createServer } from "node:http";
import { desirepath, type Engine } from "desirepath";
import express from "express";
import { readCollection } from "./collection.js";
import { openDemoFolder } from "./demo-folder.js";
import { leaveLocalhost, listen } from "./listen.js";
import { readMagazine } from "./magazine.js";
import type { Site } from "./pages/page.js";
import { notFound, siteRoutes } from "./routes.js";
import { simulateRatings } from "./simulation/raters.js";
import { simulateVisits } from "./simulation/readers.js";

export interface DemoOptions {
  /** 0 takes any free port. */
  port?: number;
  host?: string;
  data: string;
  /** A folder with a pages.jsonl, shown in place of the generated pictures. */
  collection?: string;
  token?: string;
  log(line: string): void;
}

export interface Demo {
  url: string;
  engine: Engine;
  close(): Promise<void>;
}

/** Resolves once the engine has learned the site and its simulated visitors. */
export async function startDemo(options: DemoOptions): Promise<Demo> {
  const { port = 3000, host = "127.0.0.1", data, token, log } = options;
  const collection = await readCollection(options.collection);
  const folder = openDemoFolder(data, Date.now());
  const app = express();
  const server = createServer(app);
  const origin = await listen(server, port, host);
  const say = (_: object, message: string) => log(message);
  // The demo tells its own steps at first, which the engine's progress lines would bury.
  let started = false;
  let engine: Engine | undefined;
  const close = async () => {
    await engine?.close();
    server.close();
    server.closeAllConnections();
  };

  try {
    const site: Site = { ...readMagazine(folder.firstRun), collection, origin };
    app.use(leaveLocalhost(origin), siteRoutes(site));
    engine = await desirepath({
      site: origin,
      movedFrom: folder.origin,
      data,
      // Simulated visitors must never reach a real site's database that the environment names.
      databaseUrl: "",
      token,
      content: folder.contentFile,
      crawl: { polite: false },
      // The articles are short, so their own links are still in sight when the box is.
      excludeLinked: true,
      logger: { info: (fields, message) => started && say(fields, message), warn: say, error: say },
    });
    app.use(engine, notFound(site));
    folder.saveOrigin(origin);

    log(
      `Crawling the sample site at ${origin}: ${site.articles.length} model-written articles and ${galleryOf(site)}.`,
    );
    await engine.crawl();
    await addSimulatedVisitors(engine, site, log);
    log(`The editors' content file is ${folder.contentFile}; changes apply when you save it.`);
    started = true;
    return { url: origin, engine, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function galleryOf({ collection: { pictures, generated } }: Site): string {
  if (generated) return `${pictures.length} generated pictures`;
  const bare = pictures.filter(({ image }) => !image).length;
  return `${pictures.length} works${bare ? ` (${bare} with no image file; images on other hosts are not fetched)` : ""}`;
}

async function addSimulatedVisitors(engine: Engine, site: Site, log: DemoOptions["log"]) {
  const { origin, collection, firstRun } = site;
  const visits = simulateVisits(site, origin, Date.now());
  // Made-up opinions of someone's real collection would only blur what their own ratings say.
  const ratings = collection.generated ? [...simulateRatings(collection.pictures, origin, firstRun)] : [];
  log(`Learning from simulated visitors, named simulated-*: ${visits.length} views and ${ratings.length} ratings.`);
  await Promise.all([engine.import("visits", visits), ratings.length > 0 && engine.import("ratings", ratings)]);
}

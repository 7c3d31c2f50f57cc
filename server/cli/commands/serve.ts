import type { Command } from "commander";
import type { RequestHandler } from "express";
import { isLoopback } from "../../core/url.js";
import type { Options } from "../../index.js";
import {
  command,
  type RankingFlags,
  repeatable,
  webAddress,
  webAddresses,
  wholeNumber,
  withListening,
  withRanking,
} from "../flags.js";
import { listen } from "../listen.js";
import { untilStopped } from "../stop-signal.js";

interface Flags extends Options, RankingFlags {
  site?: string[];
  port: number;
  host: string;
  imageOrigin?: string[];
  recrawlMinutes?: number;
}

export function addServe(program: Command): void {
  const target = withListening(command(program, "serve", "run the engine and its dashboard beside a site"), 4000)
    .argument("[url...]", "the same as --site", webAddresses)
    .option("--site <url>", "a site to crawl; may be repeated", webAddresses)
    .option("--content <file>", "the editors' content file")
    .option("--image-origin <url>", "another origin that holds the pages' images; may be repeated", webAddresses)
    .option("--moved-from <url>", "an origin that the site used to have", webAddress)
    .option(
      "--recrawl-minutes <n>",
      "the time between full crawls (default: 15 minutes to a day, by size)",
      wholeNumber(1),
    )
    .option("--retention-days <n>", "how long visitors' data stays linked to them (default: 400)", wholeNumber(1))
    .option("--trust-proxy <range>", "a proxy that is not on loopback; may be repeated", repeatable)
    .option("--rate-limit <n>", "requests a minute from one address (default: 6000)", wholeNumber(1))
    .option("--count-bots", "record bots and headless browsers too");
  withRanking(target).action(serve);
}

async function serve(urls: string[], flags: Flags): Promise<void> {
  const { port, host, scorer, imageOrigin, recrawlMinutes, ...options } = flags;
  const site = [...urls, ...(options.site ?? [])];
  const [{ default: express }, { desirepath }] = await Promise.all([import("express"), import("../../index.js")]);
  let handler: RequestHandler = (_request, response) => response.writeHead(503, { "Retry-After": 1 }).end();
  const app = express()
    .disable("x-powered-by")
    .use((request, response, next) => handler(request, response, next))
    .get("/", (_request, response) => response.redirect("desirepath/dashboard/"));
  // The port comes first, so that nothing is made or changed if it is taken.
  const server = await listen(app, port, host);
  const stopped = untilStopped();
  const crawl = { everyMinutes: recrawlMinutes };
  const engine = await desirepath({ ...options, site, crawl, scorers: scorer, imageOrigins: imageOrigin });
  handler = engine;

  console.log(`Desirepath is listening on ${server.url}`);
  console.log(`  Dashboard: ${server.url}/desirepath/dashboard/`);
  console.log(`  Site:      ${site.join(", ") || "none, so nothing is crawled. Add --site URL, or import the pages."}`);
  console.log(`  Tag:       ${describeTag(server.url, site)}`);
  await stopped;
  await server.close();
  await engine.close();
}

/** The address that the engine listens on serves only a site on this machine. */
function describeTag(engine: string, site: string[]): string {
  const tag = (origin: string) => `<script src="${origin}/desirepath/widget.js" defer></script>`;
  return site.every((url) => isLoopback(new URL(url).hostname))
    ? tag(engine)
    : `${tag("")}\n             once your web server passes /desirepath/ to ${engine}`;
}

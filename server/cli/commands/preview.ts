import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { messageOf } from "../../core/errors.js";
import { SECOND } from "../../core/time.js";
import type { BoxReply } from "../../protocol.js";
import { type DataFlag, webAddress, withListening } from "../flags.js";
import { listen } from "../listen.js";
import { untilStopped } from "../stop-signal.js";

/** By then a large site has enough pages for its first boxes, and the crawl goes on behind them. */
const PATIENCE = 20 * SECOND;

interface Flags extends DataFlag {
  port: number;
  host: string;
  content?: string;
}

export function addPreview(program: Command): void {
  const target = program
    .command("preview")
    .description("show your site on a local port with the box in it")
    .argument("<url>", "the site, or a folder of it", webAddress)
    .option("--data <dir>", "a data folder that keeps what is crawled (default: a temporary one)");
  withListening(target, 4001).option("--content <file>", "the editors' content file").action(preview);
}

async function preview(site: string, { port, host, data, content }: Flags): Promise<void> {
  const [{ default: express }, { desirepath }, { siteFetcher }, { mirror }, { newSecret }] = await Promise.all([
    import("express"),
    import("../../index.js"),
    import("../site-fetcher.js"),
    import("../preview/mirror.js"),
    import("../../engine/keys.js"),
  ]);
  const { url, origins, fetcher } = siteFetcher(site);
  const app = express();
  const server = await listen(app, port, host);
  const stopped = untilStopped();
  // A token for this run only, so that the site's own is still made and shown by the first `serve`.
  const token = process.env.DESIREPATH_TOKEN || newSecret();
  // A look at a staging copy, or at another site, must not put its pages into the real site's boxes.
  const store = data ? { data } : { data: temporaryFolder(), databaseUrl: "" };
  const engine = await desirepath({ ...store, content, site, token, crawl: false });
  app.use(engine, mirror(fetcher, url.origin, origins));

  const crawling = engine.crawl();
  await Promise.race([crawling, stopped, sleep(PATIENCE, undefined, { ref: false })]);
  crawling.catch((error) => console.error(`The crawl ended early: ${messageOf(error)}`));
  const { pathname, search } = await articleNear(url, server.url, token);
  console.log(`Your site, with the box, is at ${server.url}${pathname}${search}`);
  console.log("The box is under each article; a home page or listing gets none by itself. Nothing is recorded.");
  console.log(`  Dashboard: ${server.url}/desirepath/dashboard/`);
  if (!process.env.DESIREPATH_TOKEN) console.log(`  Token:     ${token}`);
  await stopped;
  await server.close();
  await Promise.all([engine.close(), fetcher.close()]);
}

function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "desirepath-preview-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The address given is most often the home page, which shows no box. */
async function articleNear(url: URL, engine: string, token: string): Promise<URL> {
  const reply = await fetch(`${engine}/desirepath/recommendations`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify({ url, limit: 1 }),
  });
  const { items } = (await reply.json()) as Partial<BoxReply>;
  return new URL(items?.[0]?.url ?? url);
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { messageOf } from "../../core/errors.js";
import { SECOND } from "../../core/time.js";
import { command, type DataFlag, withListening } from "../flags.js";
import { listen, untilStopped } from "../listen.js";

/** By then a large site has enough pages for its first boxes, and the crawl goes on behind them. */
const PATIENCE = 20 * SECOND;

export function addPreview(program: Command): void {
  withListening(command(program, "preview <url>", "show your site on a local port with the box in it"), 4001)
    .option("--content <file>", "the editors' content file")
    .action(
      async (site: string, { port, host, ...options }: DataFlag & { port: number; host: string; content?: string }) => {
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
        // A token for this run only, so that the site's own is still made and shown by the first `serve`.
        const token = process.env.DESIREPATH_TOKEN || newSecret();
        const engine = await desirepath({ ...options, site, token, crawl: false });
        app.use(engine, mirror(fetcher, url.origin, origins));

        const crawling = engine.crawl();
        await Promise.race([crawling, sleep(PATIENCE, undefined, { ref: false })]);
        crawling.catch((error) => console.error(`The crawl ended early: ${messageOf(error)}`));
        console.log(`Your site, with the box, is at ${server.url}${url.pathname}${url.search}`);
        console.log("Open an article: a home page or listing gets no box by itself. Nothing is recorded.");
        console.log(`  Dashboard: ${server.url}/desirepath/dashboard/`);
        if (!process.env.DESIREPATH_TOKEN) console.log(`  Token:     ${token}`);
        await untilStopped();
        await server.close();
        await Promise.all([engine.close(), fetcher.close()]);
      },
    );
}

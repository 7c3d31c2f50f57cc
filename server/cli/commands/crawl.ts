import type { Command } from "commander";
import { DesirepathError } from "../../core/errors.js";
import { counted } from "../../core/words.js";
import { JOBS } from "../../engine/jobs/jobs.js";
import { command, type DataFlag, webAddresses, wholeNumber } from "../flags.js";
import { runHere } from "../run-here.js";
import { stopSignal } from "../stop-signal.js";

interface Flags extends DataFlag {
  concurrency?: number;
  maxPages?: number;
  polite: boolean;
}

export function addCrawl(program: Command): void {
  command(program, "crawl", "learn the pages under a URL, then exit")
    .argument("<url...>", "the site, or a folder of it", webAddresses)
    .option("--concurrency <n>", "the most requests at a time", wholeNumber(1, 256))
    .option("--max-pages <n>", "stop after this many pages", wholeNumber(1))
    .option("--no-polite", "neither honour Crawl-delay nor ease off when the host slows")
    .action(async (site: string[], { data, ...crawl }: Flags) => {
      const signal = stopSignal();
      const line = await runHere({ data, site, crawl }, async (context) => {
        const { changed, failed, warnings } = await (await JOBS.crawl())(context, { mode: "full", signal });
        for (const warning of warnings) context.report({ warning });
        const pages = await context.store.pages.directory();
        const eligible = pages.filter(({ status }) => status === "eligible").length;
        return `${counted(eligible, "page")} may be recommended, of ${pages.length} known: ${changed} new or changed, ${failed} unreadable.`;
      });
      console.log(line);
      if (signal.aborted)
        throw new DesirepathError(
          "interrupted",
          "The crawl was stopped. What it learned is saved; run it again to finish.",
        );
    });
}

import { Argument, type Command, Option } from "commander";
import { counted } from "../../core/words.js";
import type { ImportOptions, ImportSummary } from "../../engine/jobs/import.js";
import { JOBS } from "../../engine/jobs/jobs.js";
import { DATE_ORDERS, DECIMAL_MARKS, IMPORT_KINDS, type ImportKind, TIME_UNITS } from "../../ingest/files/rows.js";
import { command, type DataFlag, webAddress } from "../flags.js";
import { runHere } from "../run-here.js";

export function addImport(program: Command): void {
  command(program, "import", "load files: CSV, JSON Lines, a JSON array or a web server's log, gzipped or not")
    .addArgument(new Argument("<kind>").choices(IMPORT_KINDS))
    .argument("<file...>")
    .option("--site <url>", "the origin of rows that give only a path (default: the site's)", webAddress)
    .option("--skip-bad-rows", "report bad rows and load the rest, instead of loading nothing")
    .option("--scale <low-high>", "the ratings' scale, such as 1-5 (default: 0-10)")
    .addOption(new Option("--date-order <order>", "how to read 01/02/2024").choices(DATE_ORDERS))
    .addOption(new Option("--decimal <mark>", "how to read 1,234 and 1.234").choices(DECIMAL_MARKS))
    .addOption(new Option("--time-unit <unit>", "how to read a time such as 45322.5").choices(TIME_UNITS))
    .option("--timezone <name>", "the zone of times without an offset, such as Europe/Berlin (default: UTC)")
    .option("--encoding <name>", "the file's encoding, such as windows-1252 (default: utf-8)")
    .action(async (kind: ImportKind, files: string[], flags: DataFlag & ImportOptions & { site?: string }) => {
      const { data, site, ...options } = flags;
      for (const input of files) {
        const summary = await runHere({ data, site }, async (context) =>
          (await JOBS.import())(context, { kind, input, options }),
        );
        console.log(`${files.length > 1 ? `${input}: ` : ""}${describe(kind, summary)}`);
      }
    });
}

function describe(kind: ImportKind, { rows, stored, unknownPages, badRows, leftOut }: ImportSummary): string {
  const lines = [`Read ${counted(rows, "row")}: ${stored.toLocaleString("en")} new or changed.`];
  const reasons = Object.entries(leftOut).map(([reason, count]) => `${count.toLocaleString("en")} ${reason}`);
  if (reasons.length > 0) lines.push(`Left out of the log: ${reasons.join(", ")}.`);
  if (unknownPages.count > 0) {
    const unknown = `${counted(unknownPages.count, "row")} for unknown pages`;
    lines.push(
      kind === "orders"
        ? `Kept ${unknown}. Crawl or import the pages, or evaluate will leave these items out. For example:`
        : `Left out ${unknown}. Crawl or import the pages, then import this file again. For example:`,
      ...unknownPages.examples.map((url) => `  ${url}`),
    );
  }
  if (badRows.count > 0) {
    lines.push(
      `Skipped ${counted(badRows.count, "bad row")}. For example:`,
      ...badRows.examples.map((text) => `  ${text}`),
    );
  }
  return lines.join("\n");
}

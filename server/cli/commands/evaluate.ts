import { access, constants, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { type Command, Option } from "commander";
import { DesirepathError, messageOf } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { EvaluationOptions } from "../../engine/jobs/evaluate.js";
import { PARTS, type Part } from "../../evaluate/report.js";
import { command, type DataFlag, isoTime, type RankingFlags, wholeNumber, withRanking } from "../flags.js";
import { runHere } from "../run-here.js";

interface Flags extends DataFlag, RankingFlags, Omit<EvaluationOptions, "parts"> {
  json?: boolean;
  html?: string;
  only?: Part;
}

const MOST_CASES = 100_000;

export function addEvaluate(program: Command): void {
  const target = command(program, "evaluate", "compare algorithms on the stored visits, ordered lists and ratings")
    .option("--json", "print the results as JSON")
    .option("--html <file>", "also write a report with charts")
    .addOption(new Option("--only <part>", "run one part").choices(PARTS))
    .option("--algorithms <names>", "the algorithms to compare, such as auto,related (default: all)", names)
    .option("--cases <n>", "the most steps to test", wholeNumber(1, MOST_CASES), 4000)
    .option("--limit <n>", "the links in a box", wholeNumber(1, LIMITS.boxItems), 5)
    .option("--from <time>", "the start of the test period (default: the last fifth of the steps)", isoTime)
    .option("--seed <n>", "for the sample, the training and the intervals", wholeNumber(0, 2 ** 30), 1)
    .option("--full-trail", "give readers without an id their session's whole trail, which the tag does not");
  withRanking(target).action(run);
}

function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())];
}

async function run({ data, json, html, only, scorer, excludeLinked, excludeRead, ...options }: Flags): Promise<void> {
  function unwritable(error: unknown): never {
    throw new DesirepathError(
      "bad-file",
      `Cannot write ${html}: ${messageOf(error)}. Name a file in a folder that exists.`,
    );
  }
  // A mistyped folder should not cost the whole run.
  if (html) await access(dirname(html), constants.W_OK).catch(unwritable);
  const { evaluate } = await import("../../engine/jobs/evaluate.js");
  const report = await runHere(
    { data, scorers: scorer, excludeLinked, excludeRead },
    (context) => evaluate(context, { ...options, parts: only ? [only] : PARTS }),
    { needsData: true },
  );
  const { toText } = await import("../../evaluate/present/text.js");
  console.log(json ? JSON.stringify(report, null, 2) : toText(report));
  if (!html) return;
  const { toHtml } = await import("../../evaluate/present/html.js");
  await writeFile(html, toHtml(report)).catch(unwritable);
  console.error(`Wrote ${html}.`);
}

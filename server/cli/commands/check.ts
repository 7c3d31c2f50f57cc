import { readFile } from "node:fs/promises";
import type { Command } from "commander";
import { describeProblems } from "../../config/content/problems.js";
import { DesirepathError, messageOf } from "../../core/errors.js";
import { counted } from "../../core/words.js";
import { command, type DataFlag } from "../flags.js";
import { storedCatalogue } from "../stored-catalogue.js";

export function addCheck(program: Command): void {
  command(program, "check", "validate a content file, against the site's pages if the data folder has any")
    .argument("<file>")
    .option("--strict", "fail on warnings too")
    .action(async (file: string, { data, strict }: DataFlag & { strict?: boolean }) => {
      const text = await readFile(file, "utf8").catch((error) => {
        throw new DesirepathError("content-unreadable", `Cannot read ${file}: ${messageOf(error)}. Check its path.`);
      });
      const [catalogue, { knownSite }, { parseContent }] = await Promise.all([
        storedCatalogue(data),
        import("../../config/content/known-site.js"),
        import("../../config/content/parse-content.js"),
      ]);
      const { content, problems } = parseContent(text, { known: catalogue && knownSite(catalogue) });
      const list = describeProblems(file, problems);
      if (!content || (strict && problems.length > 0)) {
        throw new DesirepathError("bad-content", `${file} has ${counted(problems.length, "problem")}.\n${list}`);
      }
      if (list) console.log(list);
      const scope = catalogue
        ? `Checked against ${counted(catalogue.size, "page")}.`
        : `Selectors were not tried, as ${data} holds no pages.`;
      console.log(
        `${file} is valid (categories: ${content.categories.length}, rules: ${content.rules.length}). ${scope}`,
      );
    });
}

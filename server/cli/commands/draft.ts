import { relative, sep } from "node:path";
import type { Command } from "commander";
import { DesirepathError } from "../../core/errors.js";
import { packageFile } from "../../core/package-files.js";
import { command, type DataFlag } from "../flags.js";
import { storedCatalogue } from "../stored-catalogue.js";

export function addDraft(program: Command): void {
  command(program, "draft", "print a content file to start from, made from the site's pages").action(
    async ({ data }: DataFlag) => {
      const catalogue = await storedCatalogue(data);
      if (!catalogue) {
        const remedy = "Crawl or import the site first, or name its folder with --data.";
        throw new DesirepathError("no-data", `There are no pages in ${data}. ${remedy}`);
      }
      const { draftContent } = await import("../../config/content/draft-content.js");
      const schema = relative(".", packageFile("docs", "content.schema.json")).replaceAll(sep, "/");
      process.stdout.write(draftContent(catalogue, schema));
    },
  );
}

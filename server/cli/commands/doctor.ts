import type { Command } from "commander";
import { DesirepathError } from "../../core/errors.js";
import { counted } from "../../core/words.js";
import type { Finding } from "../doctor/finding.js";
import { command, webAddress } from "../flags.js";

export function addDoctor(program: Command): void {
  command(program, "doctor", "check the installation on one of the site's pages")
    .argument("<url>", "a public page that has the tag", webAddress)
    // Not from the environment: the page decides where the engine is, and so where the token would go.
    .option("--token <token>", "the owner's token, to see whether views arrive")
    .action(async (address: string, { token }: { token?: string }) => {
      const [{ siteFetcher }, { checkPage }, { checkEngine }] = await Promise.all([
        import("../site-fetcher.js"),
        import("../doctor/page-checks.js"),
        import("../doctor/engine-checks.js"),
      ]);
      const { url, fetcher } = siteFetcher(address);
      const page = await fetcher.get(url).finally(fetcher.close);
      if (page.status !== 200) {
        throw new DesirepathError(
          "page-unreadable",
          `${url} answered ${page.status}. Give the address of a public page that has the tag.`,
        );
      }
      let failures = 0;
      const show = ({ check, verdict, message }: Finding) => {
        if (verdict === "fail") failures++;
        console.log(`${verdict.padEnd(5)} ${check.padEnd(10)} ${message}`);
      };
      const { tag, findings } = checkPage(page);
      findings.forEach(show);
      if (tag) for await (const finding of checkEngine(tag, token)) show(finding);
      if (failures > 0)
        throw new DesirepathError(
          "unhealthy",
          `${counted(failures, "check")} failed. Mend what is named above, and run this again.`,
        );
    });
}

import type { Command } from "commander";
import type { JobContext } from "../../engine/jobs/jobs.js";
import { command, type DataFlag } from "../flags.js";
import { runHere } from "../run-here.js";

export function addToken(program: Command): void {
  command(program, "token", "make a new owner's token, which replaces the old one at once")
    .option("--editor", "make the editors' token, which cannot reach visitors' data")
    .action(async ({ data, editor }: DataFlag & { editor?: boolean }, self: Command) => {
      const { hashToken, newSecret } = await import("../../engine/keys.js");
      const token = newSecret();
      const replace = async ({ store, config, report }: JobContext) => {
        await store.settings.update({ [editor ? "editorTokenHash" : "ownerTokenHash"]: hashToken(token) });
        if (!(editor ? config.editorToken : config.token)) return;
        const variable = editor ? "DESIREPATH_EDITOR_TOKEN" : "DESIREPATH_TOKEN";
        report({ warning: `${variable} is set, and an engine that runs with it ignores this token.` });
      };
      // Run from the wrong folder, it would make a token that no engine knows.
      await runHere({ data }, replace, { needsData: self.getOptionValueSource("data") === "default" });
      console.log(token);
    });
}

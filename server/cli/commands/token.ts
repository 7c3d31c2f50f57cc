import type { Command } from "commander";
import { command, type DataFlag } from "../flags.js";
import { runHere } from "../run-here.js";

export function addToken(program: Command): void {
  command(program, "token", "make a new owner's token, which replaces the old one at once")
    .option("--editor", "make the editors' token, which cannot reach visitors' data")
    .action(async ({ data, editor }: DataFlag & { editor?: boolean }) => {
      const { hashToken, newSecret } = await import("../../engine/keys.js");
      const token = newSecret();
      await runHere({ data }, async ({ store, config, report }) => {
        await store.settings.update({ [editor ? "editorTokenHash" : "ownerTokenHash"]: hashToken(token) });
        if (!(editor ? config.editorToken : config.token)) return;
        const variable = editor ? "DESIREPATH_EDITOR_TOKEN" : "DESIREPATH_TOKEN";
        report({ warning: `${variable} is set, and an engine that runs with it ignores this token.` });
      });
      console.log(token);
    });
}

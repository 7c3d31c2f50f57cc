import type { Command } from "commander";
import { command, withListening } from "../flags.js";
import { untilStopped } from "../stop-signal.js";

export function addDemo(program: Command): void {
  // A folder of its own keeps the simulated visitors out of a real site's data.
  withListening(command(program, "demo", "run the sample site with the engine mounted", "./desirepath-demo"), 3000)
    .option("--collection <dir>", "a folder with a pages.jsonl, to show in the gallery")
    .action(async (flags: { data: string; port: number; host: string; collection?: string }) => {
      const [{ startDemo }, { newSecret }] = await Promise.all([
        import("../../../sample-site/demo.js"),
        import("../../engine/keys.js"),
      ]);
      const token = process.env.DESIREPATH_TOKEN || newSecret();
      const demo = await startDemo({ ...flags, token, log: console.error });
      console.log(`The sample site is at ${demo.url}`);
      console.log(`  Dashboard: ${demo.url}/desirepath/dashboard/`);
      if (!process.env.DESIREPATH_TOKEN) console.log(`  Token:     ${token}`);
      await untilStopped();
      await demo.close();
    });
}

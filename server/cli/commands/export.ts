import { pipeline } from "node:stream/promises";
import { Argument, type Command } from "commander";
import { EXPORT_KINDS, type ExportKind } from "../../ingest/files/rows.js";
import { command, type DataFlag } from "../flags.js";
import { runHere } from "../run-here.js";

export function addExport(program: Command): void {
  command(program, "export", "write what import reads, to standard output")
    .addArgument(new Argument("<kind>").choices(EXPORT_KINDS))
    .option("--csv", "CSV instead of JSON Lines")
    .action(async (kind: ExportKind, { data, csv = false }: DataFlag & { csv?: boolean }) => {
      const [{ exportRows }, { writeRows }] = await Promise.all([
        import("../../engine/jobs/export.js"),
        import("../../ingest/files/write-rows.js"),
      ]);
      await runHere(
        { data },
        ({ store }) =>
          pipeline(
            writeRows(kind, () => exportRows[kind](store), { csv }),
            process.stdout,
            { end: false },
          ),
        { needsData: true },
      );
    });
}

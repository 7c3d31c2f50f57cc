import type { Command } from "commander";
import { DesirepathError } from "../../core/errors.js";
import { counted } from "../../core/words.js";
import { command, type DataFlag, isoTime } from "../flags.js";
import { runHere } from "../run-here.js";

export function addStrike(program: Command): void {
  command(
    program,
    "strike",
    "leave a time range's views out of the model and reports, as after an attack or a load test",
  )
    .argument("<start>", "such as 2027-03-01 or 2027-03-01T14:00Z", isoTime)
    .argument("<end>", "the first moment that counts again", isoTime)
    .option("--undo", "let the range count again")
    .action(async (start: number, end: number, { data, undo = false }: DataFlag & { undo?: boolean }) => {
      if (end <= start)
        throw new DesirepathError("bad-range", "The end must come after the start. For one day, end on the next.");
      const views = await runHere({ data }, ({ store }) => store.events.strike(start, end, !undo), { needsData: true });
      console.log(
        undo ? `Put back ${counted(views, "view")}.` : `Struck out ${counted(views, "view")}. --undo puts them back.`,
      );
    });
}

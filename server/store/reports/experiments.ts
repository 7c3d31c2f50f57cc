import { randomBytes } from "node:crypto";
import { DesirepathError } from "../../core/errors.js";
import type { Experiment } from "../../core/experiment.js";
import { type Change, write } from "../marks.js";
import type { Database } from "../schema.js";
import { reviseSettings } from "../settings.js";
import type { ExperimentRecord } from "./tables.js";

/** Keeps the history of experiments in step with the settings, which say what readers get. */
export function experimentStore(db: Database) {
  return {
    /** The latest first. */
    list: (): Promise<ExperimentRecord[]> =>
      db.selectFrom("experiments").selectAll().orderBy("started", "desc").execute(),

    start: (arms: Experiment["arms"]): Promise<void> =>
      write(db, async (change) => {
        await refuseIfRunning(change);
        // The id seeds the assignment, so every experiment deals the visitors anew.
        const [id, started] = [randomBytes(6).toString("base64url"), Date.now()];
        const [control, challenger] = arms;
        await change.db.insertInto("experiments").values({ id, control, challenger, started }).execute();
        await reviseSettings(change, (settings) => ({ ...settings, experiment: { id, arms, started } }));
      }),

    /** Ends the experiment if it still runs. With `promoted`, all readers get that algorithm from now on. */
    end: (id: string, promoted?: string): Promise<void> =>
      write(db, async (change) => {
        const record = await change.db.selectFrom("experiments").selectAll().where("id", "=", id).executeTakeFirst();
        if (!record) throw new DesirepathError("not-found", "There is no such experiment. Reload the page.");
        const ending = { ended: record.ended ?? Date.now(), promoted: promoted ?? record.promoted };
        await change.db.updateTable("experiments").set(ending).where("id", "=", id).execute();
        if (record.ended === null) await reviseSettings(change, (settings) => ({ ...settings, experiment: undefined }));
        if (promoted) await serve(change, promoted);
      }),

    /** Sets what all readers get. */
    serve: (algorithm: string): Promise<void> => write(db, (change) => serve(change, algorithm)),
  };
}

async function serve(change: Change, algorithm: string): Promise<void> {
  await refuseIfRunning(change);
  await reviseSettings(change, (settings) => ({ ...settings, algorithm }));
}

async function refuseIfRunning({ db }: Change): Promise<void> {
  if (await db.selectFrom("experiments").select("id").where("ended", "is", null).executeTakeFirst()) {
    throw new DesirepathError("edit-conflict", "An experiment is running. Stop it first.");
  }
}

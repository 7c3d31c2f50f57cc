import { DesirepathError } from "../core/errors.js";
import { write } from "./marks.js";
import type { Database, Schema } from "./schema.js";

/** One saved text of the editors' content file. Only texts without errors are saved. */
export type ContentVersion = Schema["contents"];

export function contentStore(db: Database) {
  const newestFirst = (source: Database) => source.selectFrom("contents").selectAll().orderBy("seq", "desc");

  return {
    latest: (): Promise<ContentVersion | undefined> => newestFirst(db).limit(1).executeTakeFirst(),
    /** The version in force when the sequence stood at `seq`. */
    at: (seq: number): Promise<ContentVersion | undefined> =>
      newestFirst(db).where("seq", "<=", seq).limit(1).executeTakeFirst(),
    history: (limit: number, offset = 0): Promise<Omit<ContentVersion, "text">[]> =>
      newestFirst(db).clearSelect().select(["seq", "time", "author", "note"]).limit(limit).offset(offset).execute(),
    has: async (text: string) => (await newestFirst(db).where("text", "=", text).limit(1).execute()).length > 0,

    /** @param basedOn The `seq` of the version that was edited (0 for none), which must still be the latest. */
    save(draft: Pick<ContentVersion, "text" | "author" | "note">, basedOn?: number): Promise<ContentVersion> {
      return write(db, async (change) => {
        const latest = await newestFirst(change.db).limit(1).executeTakeFirst();
        if (latest?.text === draft.text) return latest;
        if (basedOn !== undefined && basedOn !== (latest?.seq ?? 0)) {
          throw new DesirepathError(
            "edit-conflict",
            "Someone else saved a change while you were editing. Yours was not saved: look at theirs, then make it again.",
          );
        }
        const version = { seq: change.next(), time: Date.now(), ...draft };
        await change.db.insertInto("contents").values(version).execute();
        change.mark("content");
        return version;
      });
    },
  };
}

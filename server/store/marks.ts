import type { Database } from "./schema.js";

/**
 * Every change takes a number from one sequence, inside a transaction that holds the sequence's row. So numbers
 * commit in order on both databases, and an instance follows all the others by asking for what lies past its own.
 * A mark is the number of the last change of its kind.
 */
export type Marks = Record<"sequence" | Topic, number>;
export type Topic = "pages" | "views" | "ratings" | "content" | "settings" | "purge" | "models";

export interface Change {
  db: Database;
  /** When it began, so that the pages of one import are equally new. */
  time: number;
  /** Takes the next number of the sequence. */
  next(): number;
  /** Announces that rows of this kind have really changed. Without any, the numbers taken are given back. */
  mark(topic: Topic): void;
}

export async function readMarks(db: Database): Promise<Marks> {
  const marks = { sequence: 0, pages: 0, views: 0, ratings: 0, content: 0, settings: 0, purge: 0, models: 0 };
  for (const { name, value } of await db.selectFrom("marks").selectAll().execute()) marks[name as Topic] = value;
  return marks;
}

export function write<Result>(db: Database, work: (change: Change) => Promise<Result>): Promise<Result> {
  return db.transaction().execute(async (transaction) => {
    const { value: first } = await transaction
      .insertInto("marks")
      .values({ name: "sequence", value: 0 })
      .onConflict((conflict) => conflict.column("name").doUpdateSet({ name: "sequence" }))
      .returning("value")
      .executeTakeFirstOrThrow();
    let last = first;
    const topics = new Set<Topic>();
    const result = await work({
      db: transaction,
      time: Date.now(),
      next: () => ++last,
      mark: (topic) => topics.add(topic),
    });
    if (topics.size > 0) {
      const value = Math.max(last, first + 1);
      await setMarks(transaction, ["sequence", ...topics], value);
    }
    return result;
  });
}

/** After a restore. The sequence never runs backwards, so an instance that was left running sees it all as new. */
export async function markEverything(db: Database, sequenceBefore: number): Promise<void> {
  const marks = await readMarks(db);
  await setMarks(db, Object.keys(marks), Math.max(marks.sequence, sequenceBefore) + 1);
}

async function setMarks(db: Database, names: string[], value: number): Promise<void> {
  await db
    .insertInto("marks")
    .values(names.map((name) => ({ name, value })))
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}

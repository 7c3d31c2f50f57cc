import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { DesirepathError, messageOf } from "../core/errors.js";
import { sumOf } from "../core/numbers.js";
import { SECOND } from "../core/time.js";
import { counted } from "../core/words.js";
import type { Connection } from "./connect.js";
import { type Change, readMarks, write } from "./marks.js";

export type Batches<Row> = AsyncIterable<Row[]> | Iterable<Row[]>;
export type WriteRows<Row> = (change: Change, rows: Row[]) => Promise<number>;

/** A reader's event waits two seconds for the write lock, and is then lost. */
const TURN = SECOND;
/** Every commit rewrites much of an index, so a long import is quicker this way while nobody else writes. */
const TURN_ALONE = 10 * SECOND;
/** Those who wait for SQLite's lock look every 25 ms. */
const PAUSE = 40;

interface TurnOptions {
  /** Nothing is committed unless this resolves. */
  checked?: Promise<void>;
  /** Makes a batch ready while the database is still storing the one before. */
  queues: boolean;
}

/** Stores an import in short transactions, so that a running engine can write between them. Sums the counts. */
export async function writeInTurns<Row>(
  { db, wasAlone }: Connection,
  batches: Batches<Row>,
  writeRows: WriteRows<Row>,
  { checked, queues }: TurnOptions,
): Promise<number> {
  const time = Date.now();
  // A stream reads one batch ahead.
  const source = Readable.from(batches)[Symbol.asyncIterator]();
  let next = await source.next();
  let isAlone = wasAlone;
  let sequence = 0;

  async function takeTurn(change: Change): Promise<number> {
    isAlone &&= (await readMarks(change.db)).sequence === sequence;
    const end = Date.now() + (isAlone ? TURN_ALONE : TURN);
    const counts: Promise<number>[] = [];
    const failures: unknown[] = [];
    try {
      do {
        const count = writeRows({ ...change, time }, next.value);
        count.catch((error) => failures.push(error));
        counts.push(count);
        await counts.at(queues ? -2 : -1);
        next = await source.next();
      } while (!next.done && Date.now() < end);
      await checked;
      return sumOf(await Promise.all(counts));
    } catch (error) {
      // A statement that was still queued at the rollback would run outside the transaction.
      await Promise.allSettled(counts);
      // After the first failure, PostgreSQL only says that the transaction has been aborted.
      throw failures[0] ?? error;
    }
  }

  let written = 0;
  try {
    for (let turn = 0; !next.done; turn++) {
      if (isAlone) ({ sequence } = await readMarks(db));
      if (turn > 0) await sleep(PAUSE);
      written += await write(db, takeTurn);
    }
  } catch (error) {
    if (written === 0) throw error;
    const remedy = "Mend that and import the file again: nothing is stored twice.";
    throw new DesirepathError(
      "import-cut-short",
      `The import stopped after ${counted(written, "row")}: ${messageOf(error)}. ${remedy}`,
    );
  }
  return written;
}

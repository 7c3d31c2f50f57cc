import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { type FileHandle, mkdir, open, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../core/time.js";
import type { JobContext } from "./jobs.js";

/** Commits nothing unless `checked` resolves. */
export type Writer<Row> = (batches: AsyncIterable<Row[]>, checked?: Promise<void>) => Promise<number>;

const CHARACTERS_PER_PIECE = 1_000_000;

/** How long the write lock may be held for a file that is still being read. */
const HEAD_START = 1.25 * SECOND;

class StillReading extends Error {}

/**
 * Takes in all the batches before any is committed. So a bad row stops an import with nothing stored, and the write lock
 * is not held while a long file is parsed.
 */
export async function spooled<Row>(
  { config: { data: folder, databaseUrl }, report }: JobContext,
  batches: AsyncIterable<Row[]>,
  write: Writer<Row>,
): Promise<number> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, `import-${randomUUID()}.tmp`);
  const file = await open(path, "w+", 0o600);
  try {
    // Deleted while open, so that not even a kill leaves visitors' rows behind.
    await rm(path);
    const { whole, replay } = startSpooling(file, batches, report);
    // PostgreSQL is another process, and can store a short file while it is read. For a long one it starts again.
    if (databaseUrl) {
      const checked = Promise.race([whole, giveUpAfter(HEAD_START)]);
      try {
        return await write(replay(checked), checked);
      } catch (error) {
        if (!(error instanceof StillReading)) throw error;
      }
    }
    await whole;
    return await write(replay(whole));
  } finally {
    await file.close();
  }
}

async function giveUpAfter(delay: number): Promise<never> {
  await sleep(delay, undefined, { ref: false });
  throw new StillReading();
}

function startSpooling<Row>(file: FileHandle, batches: AsyncIterable<Row[]>, report: JobContext["report"]) {
  const lengths: number[] = [];
  const pieces = new EventEmitter();
  let isWhole = false;

  async function fill(): Promise<void> {
    for await (const text of inPieces(batches)) {
      const bytes = Buffer.from(text);
      await file.appendFile(bytes);
      lengths.push(bytes.length);
      pieces.emit("added");
    }
    isWhole = true;
  }

  /** Follows the file as it grows, until `ended` settles. */
  async function* replay(ended: Promise<void>): AsyncGenerator<Row[]> {
    for (let done = 0, position = 0; ; position += lengths[done++]) {
      await Promise.race([ended, done === lengths.length && once(pieces, "added")]);
      if (done === lengths.length) return;
      if (isWhole) report({ stage: "Storing", done, total: lengths.length });
      const { buffer } = await file.read(Buffer.allocUnsafe(lengths[done]), 0, lengths[done], position);
      yield ([] as Row[]).concat(...JSON.parse(buffer.toString()));
    }
  }

  return { whole: fill(), replay };
}

/** Joins batches into lists in JSON, since each costs a round trip. The first are short, so that storing can begin. */
async function* inPieces(batches: AsyncIterable<unknown[]>): AsyncGenerator<string> {
  let texts: string[] = [];
  let length = 0;
  let enough = 0;
  for await (const rows of batches) {
    const text = JSON.stringify(rows);
    texts.push(text);
    length += text.length;
    if (length < enough) continue;
    yield `[${texts}]`;
    enough = Math.min(1.5 * length, CHARACTERS_PER_PIECE);
    [texts, length] = [[], 0];
  }
  if (length > 0) yield `[${texts}]`;
}

import { stat } from "node:fs/promises";
import { DesirepathError } from "../../core/errors.js";
import { checkRow } from "./check-row.js";
import { Ambiguous, BadRow } from "./problems.js";
import { readEntries } from "./read-entries.js";
import { type Reading, rejectRow, startReading } from "./reading.js";
import { createRepeatCounter } from "./repeat-counter.js";
import type { Conventions, ExportKind, ImportKind, RatingRow, ReadOptions, Rows, VisitRow } from "./rows.js";
import { contentOf, nextVisitId } from "./visit-id.js";

type Input = string | readonly unknown[];

const RATINGS_THAT_SHOW_A_SCALE = 20;

/**
 * Streams the checked rows of a file, or of an array, in their own order and in batches.
 * A failure comes after the batches before it, so all-or-nothing is the caller's to arrange.
 */
export async function* readRows<Kind extends ImportKind>(
  kind: Kind,
  input: Input,
  options: ReadOptions = {},
): AsyncGenerator<Rows[Kind][]> {
  if (typeof input !== "string" && !Array.isArray(input)) {
    throw new DesirepathError("bad-rows", `The ${kind} are not a list. Send an array of rows, even of one.`);
  }
  const reading = startReading(input, options);
  for await (const rows of await batchesOf(kind, input, reading)) {
    if (rows.length > 0) yield rows as Rows[Kind][];
  }
}

async function batchesOf(kind: ImportKind, input: Input, reading: Reading): Promise<AsyncIterable<Rows[ImportKind][]>> {
  if (kind === "log") return (await import("./log/read-log.js")).readLog(input, reading);
  if (kind === "visits") return withIds(readChecked(kind, input, reading));
  if (kind === "ratings") return watchingScale(readChecked(kind, input, reading), reading.options);
  return readChecked(kind, input, reading);
}

async function* readChecked<Kind extends ExportKind>(kind: Kind, input: Input, reading: Reading) {
  for await (const entries of readEntries(kind, input, reading)) {
    const rows: Rows[Kind][] = [];
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      try {
        if (entry.problem !== undefined) throw new BadRow(entry.problem);
        rows.push(checkRow(kind, entry.value, reading));
      } catch (error) {
        if (error instanceof Ambiguous && (await settle(error.convention, kind, input, reading))) index--;
        else rejectRow(error, entry.line, reading);
      }
    }
    yield rows;
  }
}

/** Reads ahead for a value that can be read only one way, such as the 31st of a month. */
async function settle(convention: keyof Conventions, kind: ExportKind, input: Input, reading: Reading) {
  // A pipe cannot be read twice.
  if (typeof input === "string" && !(await stat(input)).isFile()) return false;
  const quietly = { ...reading, options: { ...reading.options, onWarning: undefined, onProgress: undefined } };
  for await (const entries of readEntries(kind, input, quietly)) {
    for (const entry of entries) {
      try {
        if (entry.problem === undefined) checkRow(kind, entry.value, quietly);
      } catch (error) {
        if (!(error instanceof BadRow)) throw error;
      }
      if (reading.conventions[convention]) return true;
    }
  }
  return false;
}

async function* withIds(batches: AsyncIterable<VisitRow[]>) {
  const repeats = createRepeatCounter();
  try {
    for await (const visits of batches) {
      for (const visit of visits) visit.id ||= nextVisitId(visit.time, contentOf(visit), repeats);
      yield visits;
    }
  } finally {
    repeats.close();
  }
}

async function* watchingScale(batches: AsyncIterable<RatingRow[]>, { scale, onWarning }: ReadOptions) {
  let count = 0;
  let highest = 0;
  for await (const ratings of batches) {
    count += ratings.length;
    for (const { rating } of ratings) highest = Math.max(highest, rating);
    yield ratings;
  }
  if (scale === undefined && count >= RATINGS_THAT_SHOW_A_SCALE && highest <= 5) {
    onWarning?.("No rating is above 5, which is neutral. If these are stars, import them again with --scale 1-5.");
  }
}

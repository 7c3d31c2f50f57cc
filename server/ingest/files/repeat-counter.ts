import { createRequire } from "node:module";
import type Sqlite from "better-sqlite3";
import { mixBits } from "../../core/hash.js";
import { ABSENT, createKeyTable, getKey, setKey } from "../../core/key-table.js";

const KEYS_IN_MEMORY = 750_000;
const FILTER_WORDS = 2 ** 22;
const KEYS_PER_INSERT = 10_000;

export interface RepeatCounter {
  /** How often this key has been given before. */
  count(key: number): number;
  close(): void;
}

/** Counts exactly, in about 60 MB however long the file and whatever its order: older keys move to disk. */
export function createRepeatCounter(keysInMemory = KEYS_IN_MEMORY): RepeatCounter {
  const recent = createKeyTable();
  let older: ReturnType<typeof createOverflow> | undefined;
  return {
    count(key) {
      const known = getKey(recent, key);
      const count = known === ABSENT ? (older?.get(key) ?? 0) : known;
      setKey(recent, key, count + 1);
      if (recent.size >= keysInMemory) {
        older ??= createOverflow();
        older.save(recent.keys.filter(Boolean).sort(), (each) => getKey(recent, each));
        recent.keys.fill(0);
        recent.size = 0;
      }
      return count;
    },
    close: () => older?.close(),
  };
}

/** A temporary database, which SQLite deletes, behind a Bloom filter that spares nearly every new key the look-up. */
function createOverflow() {
  // Loaded only now, since few files are this long and a site on PostgreSQL has no other use for it.
  const Database: typeof Sqlite = createRequire(import.meta.url)("better-sqlite3");
  const database = new Database("");
  database.exec("pragma journal_mode = off; create table counts (key integer primary key, count integer)");
  const select = database.prepare<[number], number>("select count from counts where key = ?").pluck();
  const insertSingles = database.prepare("insert or replace into counts select value, 1 from json_each(?)");
  const update = database.prepare("update counts set count = ? where key = ?");
  const filter = new Int32Array(FILTER_WORDS);
  const wordOf = (key: number) => key & (FILTER_WORDS - 1);

  return {
    get(key: number): number | undefined {
      const bits = bitsOf(key);
      return (filter[wordOf(key)] & bits) === bits ? select.get(key) : undefined;
    },
    save: database.transaction((keys: Float64Array, countOf: (key: number) => number) => {
      for (let start = 0; start < keys.length; start += KEYS_PER_INSERT) {
        insertSingles.run(`[${keys.subarray(start, start + KEYS_PER_INSERT).join()}]`);
      }
      for (const key of keys) {
        filter[wordOf(key)] |= bitsOf(key);
        if (countOf(key) > 1) update.run(countOf(key), key);
      }
    }),
    close(): void {
      database.close();
    },
  };
}

/** Four bits of one word, so that a test costs one memory access. */
function bitsOf(key: number): number {
  const hash = mixBits(key / FILTER_WORDS);
  return (1 << hash) | (1 << (hash >>> 5)) | (1 << (hash >>> 10)) | (1 << (hash >>> 15));
}

import type { Experiment } from "../core/experiment.js";
import { type Change, write } from "./marks.js";
import type { Database } from "./schema.js";

/** What every instance keeps in memory, and reads again when the `settings` mark moves. */
export interface Settings {
  signingKey?: string;
  ownerTokenHash?: string;
  editorTokenHash?: string;
  /** The origins that crawls found to be the site's. */
  origins?: string[];
  /** The origins in the `site` option at the last start. */
  configured?: string[];
  crawl?: CrawlRecord;
  /** What readers get in place of `auto`. */
  algorithm?: string;
  experiment?: Experiment;
}

export interface CrawlRecord {
  /** When the last full crawl ended, and how long it took. */
  finished: number;
  duration: number;
  polled: number;
  warnings: string[];
}

const SHARED = "shared";

export async function readSetting<Value>(db: Database, name: string): Promise<Value | undefined> {
  const record = await db.selectFrom("settings").select("value").where("name", "=", name).executeTakeFirst();
  return record && JSON.parse(record.value);
}

export async function writeSetting(db: Database, name: string, setting: unknown): Promise<void> {
  const value = JSON.stringify(setting);
  await db
    .insertInto("settings")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}

const read = async (db: Database) => (await readSetting<Settings>(db, SHARED)) ?? {};

export async function reviseSettings(change: Change, revision: (settings: Settings) => Settings): Promise<Settings> {
  const before = await read(change.db);
  const after = revision(before);
  if (JSON.stringify(after) === JSON.stringify(before)) return before;
  await writeSetting(change.db, SHARED, after);
  change.mark("settings");
  return after;
}

export function settingStore(db: Database) {
  const revise = (revision: (settings: Settings) => Settings) =>
    write(db, (change) => reviseSettings(change, revision));

  return {
    read: () => read(db),
    /** A field given as `undefined` is removed. */
    update: (fields: Settings) => revise((settings) => ({ ...settings, ...fields })),
    /** Sets only the fields that no other instance has set first. */
    fillIn: (fields: Settings) => revise((settings) => ({ ...fields, ...settings })),
    changeOrigins: (added: string[], removed: string[] = []) =>
      revise((settings) => {
        const kept = (settings.origins ?? []).filter((origin) => !removed.includes(origin));
        return { ...settings, origins: [...new Set([...kept, ...added])] };
      }),
  };
}

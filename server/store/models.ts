import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import type { Connection } from "./connect.js";
import { write } from "./marks.js";
import { createSections, fromSections, toSections } from "./model-packing.js";

export type PartName = "catalogue" | "network" | "taste" | "traffic" | "ranker";

export interface SavedPart {
  part: PartName;
  /** Names the run that made it. */
  build: string;
  /** Names the code that can open it. A part in another format is built again, never migrated. */
  format: string;
  /** It reflects every change up to this number of the sequence. */
  covers: number;
  manifest: { sections: number[]; finished: number; duration: number; views?: number; imagesPending?: boolean };
}

// Each chunk is a transaction of its own, so that readers' events never wait long for the write lock.
const CHUNK_BYTES = 2 * 1024 * 1024;
const SCRUB_TRIES = 100;

export function modelStore({ db, kind }: Connection) {
  const chunkOf = (build: string, part: string, place: number) =>
    db.selectFrom("model_chunks").where("build", "=", build).where("part", "=", part).where("place", "=", place);

  async function list(): Promise<SavedPart[]> {
    const records = await db.selectFrom("models").selectAll().execute();
    return records.map((record) => ({
      ...record,
      part: record.part as PartName,
      manifest: JSON.parse(record.manifest),
    }));
  }

  return {
    list,

    /** Writes a part's bytes, which count only once they are published. Gives the sizes for its manifest. */
    async write(build: string, part: PartName, data: unknown): Promise<number[]> {
      const sections = toSections(data);
      let place = 0;
      for (const { buffer, byteOffset, byteLength } of sections) {
        for (let start = 0; start < byteLength; start += CHUNK_BYTES) {
          const bytes = Buffer.from(buffer, byteOffset + start, Math.min(CHUNK_BYTES, byteLength - start));
          await db.insertInto("model_chunks").values({ build, part, place: place++, bytes }).execute();
        }
      }
      return sections.map(({ byteLength }) => byteLength);
    },

    publish: (parts: SavedPart[]): Promise<void> =>
      write(db, async (change) => {
        // If a lease ran out and two instances built at once, the slower may still hold an erased visitor.
        const names = parts.map(({ part }) => part);
        const newer = change.db.selectFrom("models").select("part").where("part", "in", names);
        if (await newer.where("covers", ">", parts[0].covers).executeTakeFirst()) return;
        for (const saved of parts) {
          const record = { ...saved, manifest: JSON.stringify(saved.manifest) };
          await change.db
            .insertInto("models")
            .values(record)
            .onConflict((conflict) => conflict.column("part").doUpdateSet(record))
            .execute();
          if (saved.part === "traffic")
            await change.db.deleteFrom("erasures").where("seq", "<=", saved.covers).execute();
        }
        change.mark("models");
      }),

    /** Nothing if a newer build has replaced the part meanwhile. */
    async load({ build, part, manifest }: SavedPart): Promise<{ data: unknown; transfer: ArrayBuffer[] } | undefined> {
      const sections = createSections(manifest.sections);
      let place = 0;
      for (const section of sections) {
        for (let start = 0; start < section.length; start += CHUNK_BYTES) {
          const chunk = await chunkOf(build, part, place++).select("bytes").executeTakeFirst();
          if (!chunk) return undefined;
          section.set(chunk.bytes, start);
          // SQLite answers without ever yielding, which would hold up the events that share this thread.
          await new Promise(setImmediate);
        }
      }
      return { data: fromSections(sections), transfer: [sections[0].buffer] };
    },

    /** Deletes the bytes of replaced and unfinished builds. Only the instance that builds may call it. */
    async sweep(): Promise<void> {
      const live = new Set((await list()).map(({ build, part }) => `${build} ${part}`));
      for (const chunk of await db.selectFrom("model_chunks").select(["build", "part", "place"]).execute()) {
        if (live.has(`${chunk.build} ${chunk.part}`)) continue;
        await db
          .deleteFrom("model_chunks")
          .where((where) => where.and(chunk))
          .execute();
      }
    },

    /** Overwrites erased rows in SQLite's main file, and empties the log that still holds them. */
    async scrub(): Promise<void> {
      if (kind !== "sqlite") return;
      // Emptying the log fails while anyone reads, which is seldom for long.
      for (let tries = 0; tries < SCRUB_TRIES; tries++) {
        const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
        if (rows[0].busy === 0) return;
        await sleep(20);
      }
    },
  };
}

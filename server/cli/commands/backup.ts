import { createReadStream, createWriteStream } from "node:fs";
import { access, rename, rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import type { Command } from "commander";
import { DesirepathError, messageOf } from "../../core/errors.js";
import { counted } from "../../core/words.js";
import { command, type DataFlag } from "../flags.js";
import { runHere } from "../run-here.js";

export function addBackup(program: Command): void {
  command(program, "backup <file>", "write all the site's data to one file, while the engine runs").action(
    async (file: string, { data }: DataFlag) => {
      const rows = await runHere({ data }, ({ store }) => store.backups.dump((lines) => save(file, lines)), {
        needsData: true,
      });
      console.log(`Saved ${counted(rows, "row")} to ${file}.`);
    },
  );
}

export function addRestore(program: Command): void {
  command(program, "restore <file>", "load a backup into SQLite or PostgreSQL; stop the engine first")
    .option("--replace", "delete the site that the database holds")
    .action(async (file: string, { data, replace = false }: DataFlag & { replace?: boolean }) => {
      await access(file).catch((error) => {
        throw new DesirepathError("file-unreadable", `Cannot read the backup: ${messageOf(error)}. Check its path.`);
      });
      const rows = await runHere({ data }, ({ store }) => store.backups.restore(linesOf(file), { replace }));
      console.log(`Restored ${counted(rows, "row")}. The engine builds its model again at the next start.`);
    });
}

/** An earlier backup of the same name is replaced only by a whole one. */
async function save(file: string, lines: AsyncIterable<string>): Promise<void> {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    await pipeline(lines, createGzip({ level: 1 }), createWriteStream(draft, { mode: 0o600, flush: true }));
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw new DesirepathError(
      "backup-failed",
      `The backup failed: ${messageOf(error)}. Check that the folder exists and has room.`,
    );
  }
}

async function* linesOf(file: string): AsyncGenerator<string> {
  const input = createGunzip();
  // A failure of the file destroys `input`, and so reaches the loop below.
  pipeline(createReadStream(file), input).catch(() => {});
  try {
    yield* createInterface({ input });
  } catch (error) {
    throw (await import("../../store/backup.js")).damaged(messageOf(error));
  }
}

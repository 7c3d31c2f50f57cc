import { randomUUID } from "node:crypto";
import { mkdir, open, rm } from "node:fs/promises";
import { join } from "node:path";
import type { JobContext } from "./jobs.js";

/**
 * Takes in all the batches before `use` sees the first. So a bad row stops an import before anything is written, and
 * the write lock is not held while a file is parsed.
 */
export async function spooled<Row, Result>(
  { config: { data: folder }, report }: JobContext,
  batches: AsyncIterable<Row[]>,
  use: (batches: AsyncIterable<Row[]>) => Promise<Result>,
): Promise<Result> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, `import-${randomUUID()}.tmp`);
  const file = await open(path, "w+", 0o600);
  const lengths: number[] = [];

  async function* replay(): AsyncGenerator<Row[]> {
    let position = 0;
    for (const [done, length] of lengths.entries()) {
      report({ stage: "Storing", done, total: lengths.length });
      const { buffer } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
      position += length;
      yield JSON.parse(buffer.toString());
    }
  }

  try {
    // Deleted while open, so that not even a kill leaves visitors' rows behind.
    await rm(path);
    for await (const rows of batches) {
      const bytes = Buffer.from(JSON.stringify(rows));
      await file.appendFile(bytes);
      lengths.push(bytes.length);
    }
    return await use(replay());
  } finally {
    await file.close();
  }
}

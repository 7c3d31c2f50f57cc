import { getHeapStatistics } from "node:v8";
import { Worker } from "node:worker_threads";
import { packageFile } from "../../core/package-files.js";

/** V8 lets a heap that may reach 2 GB fill with twice as much garbage. Node's --max-old-space-size overrides this. */
const MOST_HEAP_MB = 2000;

export function spawnThread(name: "store" | "job", workerData: unknown): Worker {
  // The host's own flags, such as --input-type or a loader, are not meant for our threads.
  return new Worker(packageFile(`dist/server/engine/threads/${name}-thread.js`), {
    name: `desirepath ${name}`,
    execArgv: [],
    workerData,
    resourceLimits: {
      maxYoungGenerationSizeMb: 8,
      maxOldGenerationSizeMb: Math.min(MOST_HEAP_MB, getHeapStatistics().heap_size_limit / 2 ** 20),
    },
  });
}

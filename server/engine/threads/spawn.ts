import { type ResourceLimits, Worker } from "node:worker_threads";
import { packageFile } from "../../core/package-files.js";

export function spawnThread(name: "store" | "job", workerData: unknown, resourceLimits?: ResourceLimits): Worker {
  // The host's own flags, such as --input-type or a loader, are not meant for our threads.
  return new Worker(packageFile(`dist/server/engine/threads/${name}-thread.js`), {
    name: `desirepath ${name}`,
    execArgv: [],
    workerData,
    resourceLimits,
  });
}

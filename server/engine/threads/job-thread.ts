import { getPriority, setPriority } from "node:os";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { JOBS } from "../jobs/jobs.js";
import { toFailure } from "./failure.js";
import type { JobMessage, JobOrder } from "./run-job.js";

const { name, config, input, canWait } = workerData as JobOrder;
// Linux keeps a priority for each thread, so requests come first. Elsewhere this would slow the whole process.
if (canWait && process.platform === "linux") setPriority(Math.max(getPriority(), 15));

const send = (message: JobMessage) => (parentPort as MessagePort).postMessage(message);
parentPort?.once("message", () => process.exit());

try {
  // Loaded only now, since that is work too.
  const { withStore } = await import("../../store/store.js");
  const job = await JOBS[name]();
  const result = await withStore(
    config,
    (store) => job({ store, config, report: (note) => send({ note }) }, input as never) as Promise<unknown>,
  );
  send({ done: { result } });
} catch (error) {
  send({ failure: toFailure(error) });
}

import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { JOBS } from "../jobs/jobs.js";
import { letHostGoFirst } from "./courtesy.js";
import { toFailure } from "./failure.js";
import type { JobMessage, JobStart } from "./run-job.js";

const { name, config, input, hostLoad } = workerData as JobStart;
if (hostLoad) letHostGoFirst(hostLoad);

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

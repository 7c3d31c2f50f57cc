import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { DesirepathError, messageOf } from "../../core/errors.js";
import { openStore, type Store } from "../../store/store.js";
import { toFailure } from "./failure.js";
import type { StoreCall } from "./remote-store.js";

type Methods = Record<string, Record<string, (...values: unknown[]) => Promise<{ transfer?: ArrayBuffer[] }>>>;

const port = parentPort as MessagePort;
let opening: Promise<Store> | undefined;

port.on("message", async ({ id, group, method, values }: StoreCall) => {
  try {
    opening ??= openStore(workerData).catch((error) => {
      opening = undefined;
      throw error;
    });
    const result = await ((await opening) as unknown as Methods)[group][method](...values);
    port.postMessage({ id, result }, result?.transfer);
  } catch (error) {
    port.postMessage({ id, failure: toFailure(error instanceof DesirepathError ? error : unavailable(error)) });
  }
});

function unavailable(error: unknown): DesirepathError {
  const remedy = "Check that it is reachable, not locked, and that its disk has room.";
  return new DesirepathError("database-unavailable", `The database refused: ${messageOf(error)}. ${remedy}`);
}

import type { Worker } from "node:worker_threads";
import { DesirepathError } from "../../core/errors.js";
import { MINUTE } from "../../core/time.js";
import type { StoreLocation } from "../../store/connect.js";
import type { Store } from "../../store/store.js";
import { type Failure, fromFailure } from "./failure.js";
import { spawnThread } from "./spawn.js";

/** The store's methods that return a promise. Their arguments and results must be plain data. */
export type RemoteStore = {
  [Group in keyof Store]: {
    [Method in keyof Store[Group] as Store[Group][Method] extends (...values: never[]) => Promise<unknown>
      ? Method
      : never]: Store[Group][Method];
  };
};

export interface StoreCall {
  id: number;
  group: string;
  method: string;
  values: unknown[];
}

const IDLE_TIME = 10 * MINUTE;

/**
 * Runs the store in a thread of its own, so that a slow disk or a lock never holds up the host's event loop.
 * The thread starts with the first call, and again after a crash or a long time without calls.
 */
export function remoteStore(location: StoreLocation): { store: RemoteStore; close(): Promise<void> } {
  const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  let thread: Worker | undefined;
  let closed = false;
  let lastId = 0;
  let cause = "it was ended";

  const idle = setTimeout(() => waiting.size === 0 && retire(), IDLE_TIME).unref();

  /** Gives the thread's memory back. Ending it closes its connections, on which nothing is under way. */
  function retire(): void {
    void thread?.off("exit", onExit).terminate();
    thread = undefined;
  }

  function onExit(): void {
    thread = undefined;
    const error = unavailable(`The database thread stopped (${cause}). The next request starts it again.`);
    for (const { reject } of waiting.values()) reject(error);
    waiting.clear();
  }

  function start(): Worker {
    const started = spawnThread("store", location);
    started.on("message", ({ id, result, failure }: { id: number; result?: unknown; failure?: Failure }) => {
      if (failure) waiting.get(id)?.reject(fromFailure(failure));
      else waiting.get(id)?.resolve(result);
      waiting.delete(id);
      if (waiting.size > 0) return;
      started.unref();
      idle.refresh();
    });
    started.on("error", (error) => {
      cause = error.message;
    });
    started.on("exit", onExit);
    return started;
  }

  function call(group: string, method: string, values: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (closed) throw unavailable("The engine is closed.");
      thread ??= start();
      thread.postMessage({ id: ++lastId, group, method, values } satisfies StoreCall);
      thread.ref();
      waiting.set(lastId, { resolve, reject });
    });
  }

  const byName = (get: (name: string) => unknown) => new Proxy({}, { get: (_, name) => get(String(name)) });
  return {
    store: byName((group) =>
      byName(
        (method) =>
          (...values: unknown[]) =>
            call(group, method, values),
      ),
    ) as RemoteStore,
    async close() {
      const closing = thread && call("connection", "close", []);
      closed = true;
      clearTimeout(idle);
      await closing?.catch(() => {});
      await thread?.terminate();
    },
  };
}

function unavailable(message: string): DesirepathError {
  return new DesirepathError("database-unavailable", message);
}

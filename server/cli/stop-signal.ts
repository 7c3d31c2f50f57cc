import { once } from "node:events";
import { SECOND } from "../core/time.js";

/** Aborts on the first Ctrl-C or SIGTERM. Another, a second or more later, ends the process at once. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  const stop = () => {
    // One Ctrl-C can come twice: from the terminal, and passed on by a parent such as npx.
    setTimeout(() => process.off("SIGINT", stop).off("SIGTERM", stop), SECOND).unref();
    controller.abort();
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  return controller.signal;
}

export async function untilStopped(): Promise<void> {
  await once(stopSignal(), "abort");
}

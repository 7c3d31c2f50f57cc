import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

export async function listen(handler: RequestListener) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export async function scratchFolder() {
  const path = await mkdtemp(join(tmpdir(), "desirepath-browser-"));
  return { path, remove: () => rm(path, { recursive: true, force: true }) };
}

/** Engine options that keep a test's output to its errors. */
export const QUIET = { token: "a-token-for-these-tests-only", logger: { info() {}, warn() {}, error: console.error } };

import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import type { Express } from "express";
import { DesirepathError, messageOf } from "../core/errors.js";
import { SECOND } from "../core/time.js";

const DRAIN_TIME = 10 * SECOND;

interface Listening {
  url: string;
  /** Answers the requests that are under way, and takes no more. */
  close(): Promise<void>;
}

export async function listen(app: Express, port: number, host: string): Promise<Listening> {
  const server = createServer(app);
  // Longer than proxies keep an idle connection, so that they never send on one that we are closing.
  server.keepAliveTimeout = 75 * SECOND;
  await once(server.listen(port, host), "listening").catch((error) => {
    const remedy = error.code === "EADDRINUSE" ? "Choose another with --port." : "Check --host and --port.";
    throw new DesirepathError(
      "cannot-listen",
      `Cannot listen on port ${port} of ${host}: ${messageOf(error)}. ${remedy}`,
    );
  });
  const url = `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  return { url, close: () => drain(server) };
}

async function drain(server: Server): Promise<void> {
  server.prependListener("request", (_request, response) => response.setHeader("Connection", "close"));
  const sweeper = setInterval(() => server.closeIdleConnections(), SECOND / 10);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_TIME);
  await once(server.close(), "close");
  clearInterval(sweeper);
  clearTimeout(deadline);
}

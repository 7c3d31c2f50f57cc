import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { DesirepathError } from "desirepath";

const EVERY_INTERFACE = ["0.0.0.0", "::"];

/** Resolves to the origin at which the server can be reached. */
export async function listen(server: Server, port: number, host: string): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code === "EADDRINUSE"
      ? new DesirepathError(
          "port-taken",
          `Port ${port} on ${host} is in use. Stop the program that holds it, or choose another with --port.`,
        )
      : new DesirepathError(
          "cannot-listen",
          `Cannot listen on ${host}, port ${port} (${code}). Choose another --host or --port.`,
        );
  }
  const name = EVERY_INTERFACE.includes(host) ? "127.0.0.1" : host;
  return new URL(`http://${isIPv6(name) ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`).origin;
}

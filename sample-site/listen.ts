import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { DesirepathError } from "desirepath";
import type { RequestHandler } from "express";

const EVERY_INTERFACE = ["0.0.0.0", "::"];

/** Resolves to the origin at which the server can be reached. */
export async function listen(server: Server, port: number, host: string): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code === "EADDRINUSE"
      ? new DesirepathError(
          "cannot-listen",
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

/** People type `localhost`, which the engine would take for a developer's copy of the site, and record nothing on. */
export function leaveLocalhost(origin: string): RequestHandler {
  const alias = new URL(origin).host.replace(/^(127\.0\.0\.1|\[::1\])/, "localhost");
  return (req, res, next) => {
    const isPage = req.method === "GET" && !req.path.startsWith("/desirepath");
    if (isPage && req.headers.host === alias && origin !== `http://${alias}`) res.redirect(origin + req.url);
    else next();
  };
}

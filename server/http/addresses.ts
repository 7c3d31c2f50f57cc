import type { IncomingMessage } from "node:http";
import { ipKeyGenerator } from "express-rate-limit";
import proxyAddress from "proxy-addr";
import { DesirepathError, messageOf } from "../core/errors.js";

export type AddressOf = (request: IncomingMessage) => string;

/** A proxy on loopback is trusted, others by our own option: the host app's `trust proxy` is neither read nor changed. */
export function addressReader(trustProxy: readonly string[]): AddressOf {
  try {
    const isListed = proxyAddress.compile(["loopback", ...trustProxy]);
    // A peer on a Unix socket has no address, and is on this machine.
    const trusts = (address: string | undefined, hop: number) => !address || isListed(address, hop);
    return (request) =>
      (request.headers["x-forwarded-for"] ? proxyAddress(request, trusts) : request.socket.remoteAddress) ?? "";
  } catch (error) {
    const remedy = "Give addresses or ranges, such as 10.0.0.0/8.";
    throw new DesirepathError("bad-option", `The option "trustProxy" is not valid: ${messageOf(error)}. ${remedy}`);
  }
}

/** The /24 of an IPv4 address, or the /48 of an IPv6 one. */
export function networkOf(address: string): string {
  return address.includes(".") ? address.slice(0, address.lastIndexOf(".")) : ipKeyGenerator(address, 48);
}

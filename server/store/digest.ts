import { hash } from "node:crypto";

/** A short key for an address, which can be longer than PostgreSQL indexes. */
export function digest(address: string): string {
  return hash("sha256", address, "base64url").slice(0, 22);
}

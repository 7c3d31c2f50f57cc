import { createHmac, hash, randomBytes, timingSafeEqual } from "node:crypto";
import type { Config } from "../config/options.js";
import type { SharedState } from "./shared-state.js";

/** An editor steers the boxes, and cannot reach visitors' data. */
export type Role = "owner" | "editor";

export function newSecret(): string {
  return randomBytes(24).toString("base64url");
}

/** A token is random, so a plain hash protects it as well as a slow one. */
export function hashToken(token: string): string {
  return hash("sha256", token, "base64url");
}

export type Keys = ReturnType<typeof createKeys>;

export function createKeys(config: Config, shared: SharedState) {
  const configured = {
    owner: config.token && hashToken(config.token),
    editor: config.editorToken && hashToken(config.editorToken),
  };
  const tokenHash = (role: Role) => configured[role] ?? shared.settings[`${role}TokenHash`];
  const signatureOf = (purpose: string, value: string) =>
    createHmac("sha256", shared.settings.signingKey as string)
      .update(`${purpose}\0${value}`)
      .digest("base64url")
      .slice(0, 22);

  return {
    /** Signing with it as the purpose makes a login end when its token is replaced. */
    tokenHash,

    // Comparing hashes tells a guesser nothing by its timing.
    roleOf(token: string): Role | undefined {
      const given = hashToken(token);
      return given === tokenHash("owner") ? "owner" : given === tokenHash("editor") ? "editor" : undefined;
    },

    /** @param purpose Keeps what was signed for one use from being good for another. */
    sign: (purpose: string, value: string) => `${value}.${signatureOf(purpose, value)}`,

    unsign(purpose: string, signed: string): string | undefined {
      const dot = signed.lastIndexOf(".");
      const value = signed.slice(0, dot);
      const given = Buffer.from(signed.slice(dot + 1));
      const expected = Buffer.from(signatureOf(purpose, value));
      return dot > 0 && given.length === expected.length && timingSafeEqual(given, expected) ? value : undefined;
    },
  };
}

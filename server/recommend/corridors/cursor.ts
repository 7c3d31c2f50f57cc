import { deflateRawSync, inflateRawSync } from "node:zlib";
import { DesirepathError } from "../../core/errors.js";
import type { PageId } from "../../core/page.js";

/** One bit for each of 16 million pages. */
const MAX_BYTES = 2 ** 21;

/** The pages already given, as a compressed bitmap. It holds whatever the order, so any instance can go on from it. */
export interface Cursor {
  has(page: PageId): boolean;
  after(pages: readonly PageId[]): string;
}

export function readCursor(text: string | undefined): Cursor {
  const bits = text ? inflate(text) : new Uint8Array();
  return {
    has: (page) => page >> 3 < bits.length && (bits[page >> 3] & (1 << (page & 7))) !== 0,
    after(pages) {
      const next = new Uint8Array(Math.max(bits.length, (Math.max(0, ...pages) >> 3) + 1));
      next.set(bits);
      for (const page of pages) next[page >> 3] |= 1 << (page & 7);
      return deflateRawSync(next).toString("base64url");
    },
  };
}

function inflate(text: string): Uint8Array {
  try {
    return inflateRawSync(Buffer.from(text, "base64url"), { maxOutputLength: MAX_BYTES });
  } catch {
    throw new DesirepathError(
      "bad-cursor",
      "The cursor is not from a corridor's reply. Send it unchanged, or leave it out.",
    );
  }
}

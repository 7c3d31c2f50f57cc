import { open } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { messageOf } from "../../core/errors.js";
import { badFile, badOption } from "./problems.js";
import type { ReadOptions } from "./rows.js";

const CHUNK_SIZE = 64 * 1024;

export interface TextChunk {
  /** Every line end is `\n`. */
  text: string;
  isLast: boolean;
}

/** @param isStrict Bytes outside the encoding are an error, rather than a replacement character. */
export async function* readText(file: string, options: ReadOptions, isStrict: boolean): AsyncGenerator<TextChunk> {
  const decoder = createDecoder(options.encoding ?? "utf-8", isStrict);
  let text = "";
  try {
    for await (const bytes of await openBytes(file, options.onProgress)) {
      text += decoder.decode(bytes, { stream: true });
      if (text.length < CHUNK_SIZE) continue;
      // The other half of a CRLF may be in the next chunk.
      const end = text.endsWith("\r") ? text.length - 1 : text.length;
      yield { text: withPlainLineEnds(text.slice(0, end)), isLast: false };
      text = text.slice(end);
    }
    yield { text: withPlainLineEnds(text + decoder.decode()), isLast: true };
  } catch (error) {
    throw badFile(file, undefined, explain(error, decoder.encoding));
  }
}

export function countLines(text: string, start: number, end: number): number {
  let count = 0;
  for (let at = text.indexOf("\n", start); at !== -1 && at < end; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

async function openBytes(file: string, onProgress: ReadOptions["onProgress"]): Promise<Readable> {
  const handle = await open(file);
  const { size } = await handle.stat();
  const bytes = handle.createReadStream({ highWaterMark: CHUNK_SIZE });
  bytes.pause().on("data", () => onProgress?.(bytes.bytesRead, size));
  // A failure in either stream reaches the reader through the last one.
  return /\.gz$/i.test(file) ? pipeline(bytes, createGunzip({ chunkSize: CHUNK_SIZE }), () => {}) : bytes;
}

function createDecoder(encoding: string, fatal: boolean): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal });
  } catch {
    throw badOption(`--encoding "${encoding}" is unknown. Use a name such as utf-8, utf-16le or windows-1252.`);
  }
}

function withPlainLineEnds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

function explain(error: unknown, encoding: string): string {
  const { code = "" } = error as NodeJS.ErrnoException;
  if (code === "ENOENT") return "there is no such file. Check the path.";
  if (code === "EISDIR") return "this is a folder. Name a file in it.";
  if (code.startsWith("Z_")) return `this is not a whole gzip file (${messageOf(error)}). Copy or compress it again.`;
  if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") {
    return `this is not ${encoding.toUpperCase()} text. Save it as "CSV UTF-8", or name its encoding, as in --encoding windows-1252 or --encoding utf-16le.`;
  }
  return `it cannot be read (${messageOf(error)}). Check its path and permissions.`;
}

import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { Agent, type Dispatcher, request } from "undici";
import { DesirepathError, messageOf } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { SECOND } from "../../core/time.js";
import { parseWebUrl } from "../../core/url.js";

export const USER_AGENT = "DesirepathBot/1.0";
const MAX_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export interface FetcherOptions {
  /** No request goes anywhere else. */
  origins: readonly string[];
  /** For one request with its redirects and body. */
  timeout?: number;
}

export interface RequestOptions {
  headers?: Record<string, string>;
  /** After inflating. */
  maxBytes?: number;
  signal?: AbortSignal;
  /** A redirect that this declines is returned as the reply. */
  follows?: (target: URL) => boolean;
  /** A body whose `Content-Type` this declines is not downloaded. */
  wants?: (contentType: string) => boolean;
}

export interface Reply {
  /** The address that answered, after redirects. */
  url: URL;
  status: number;
  /** Names are in lower case, and repeated headers are joined by line breaks. */
  headers: Record<string, string | undefined>;
  body: Buffer;
  /** The target of a redirect that was not followed. */
  location?: URL;
}

export interface Fetcher {
  /**
   * An anonymous GET. Any status is a reply; else it throws a `DesirepathError` coded `outside-origins`,
   * `too-large`, `redirect-loop` or `unreachable`.
   */
  get(address: string | URL, options?: RequestOptions): Promise<Reply>;
  close(): Promise<void>;
}

/** The one way out to the network. */
export function createFetcher({ origins, timeout = 30 * SECOND }: FetcherOptions): Fetcher {
  const allowed = new Set(origins.map((origin) => new URL(origin).origin));
  const dispatcher = new Agent();

  async function follow(address: string | URL, options: RequestOptions, signal: AbortSignal): Promise<Reply> {
    const headers = { "user-agent": USER_AGENT, "accept-encoding": "gzip", accept: "*/*", ...options.headers };
    let url = parseWebUrl(address.toString());
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      if (!url || !allowed.has(url.origin)) {
        const remedy = "If it belongs to the site, add its origin to the settings.";
        throw new DesirepathError("outside-origins", `${url ?? address} is not on the site's origins. ${remedy}`);
      }
      const reply = await read(url, await request(url, { dispatcher, headers, signal }), options);
      if (!reply.location || options.follows?.(reply.location) === false) return reply;
      url = reply.location;
    }
    throw new DesirepathError("redirect-loop", `${address} redirects without end. Mend the site's redirects.`);
  }

  return {
    async get(address, options = {}) {
      // Not AbortSignal.any, which on Node 20 keeps every signal made from a long-lived one.
      const controller = new AbortController();
      const abort = () => controller.abort();
      const timer = setTimeout(() => controller.abort(new Error(`no reply within ${timeout / SECOND} s`)), timeout);
      options.signal?.addEventListener("abort", abort);
      try {
        options.signal?.throwIfAborted();
        return await follow(address, options, controller.signal);
      } catch (error) {
        if (error instanceof DesirepathError) throw error;
        const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error).trim();
        const remedy = "Check the address, and that the site is up and can be reached from this machine.";
        throw new DesirepathError("unreachable", `Could not fetch ${address} (${cause}). ${remedy}`);
      } finally {
        clearTimeout(timer);
        options.signal?.removeEventListener("abort", abort);
      }
    },
    close: () => dispatcher.destroy(),
  };
}

async function read(url: URL, response: Dispatcher.ResponseData, options: RequestOptions): Promise<Reply> {
  const { maxBytes = LIMITS.pageBytes, wants } = options;
  const status = response.statusCode;
  const headers = Object.fromEntries(
    Object.entries(response.headers).map(([name, value]) => [name, [value].flat().join("\n")]),
  );
  // Header bytes arrive as Latin-1, and servers put raw UTF-8 in Location.
  const target = REDIRECTS.has(status) && headers.location && Buffer.from(headers.location, "latin1").toString();
  const location = target ? parseWebUrl(target, url) : undefined;
  if (location || wants?.(headers["content-type"] ?? "") === false) {
    await response.body.dump();
    return { url, status, headers, location, body: Buffer.alloc(0) };
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(url, maxBytes);
    chunks.push(chunk);
  }
  const body = Buffer.concat(chunks);
  const isPacked = size > 0 && headers["content-encoding"]?.includes("gzip");
  return { url, status, headers, body: isPacked ? await inflate(url, body, maxBytes) : body };
}

export async function inflate(url: URL, packed: Buffer, maxBytes: number): Promise<Buffer> {
  return promisify(gunzip)(packed, { maxOutputLength: maxBytes }).catch((error) => {
    throw error.code === "ERR_BUFFER_TOO_LARGE" ? tooLarge(url, maxBytes) : error;
  });
}

function tooLarge(url: URL, maxBytes: number): DesirepathError {
  const limit = `${Number((maxBytes / 2 ** 20).toPrecision(3))} MiB`;
  return new DesirepathError("too-large", `${url} is larger than ${limit}. Split it, or make it smaller.`);
}

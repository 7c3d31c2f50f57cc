import { createHash } from "node:crypto";
import { DesirepathError } from "../../core/errors.js";
import { HOUR, MINUTE, SECOND } from "../../core/time.js";
import { createFetcher, type Reply, type RequestOptions } from "../fetch/fetcher.js";
import { createPacer, type PacerOptions } from "./pacer.js";

/** Fetches from one origin at the host's pace, and tries again after a passing failure. */
export interface Client {
  get(url: URL, options?: RequestOptions): Promise<Reply>;
  space(delay: number): void;
  close(): Promise<void>;
}

export interface ClientOptions extends PacerOptions {
  /** The host asked for a longer rest than a crawl will wait through. */
  onLongRest(until: number): void;
}

/** What tells whether an address has changed since it was last read. */
export interface Validators {
  etag?: string;
  modified?: string;
  /** Of the body, for hosts that answer no conditional request. */
  hash?: string;
}

const ATTEMPTS = 3;
const FIRST_BACK_OFF = SECOND / 4;
const LONGEST_WAIT = 2 * MINUTE;
const LONGEST_REST = 24 * HOUR;

export function createClient(origin: string, options: ClientOptions): Client {
  const fetcher = createFetcher({ origins: [origin] });
  const pacer = createPacer(options);
  const { signal } = options;

  async function get(url: URL, request: RequestOptions = {}, attempt = 1): Promise<Reply> {
    const follows = (target: URL) => target.origin === origin && (request.follows?.(target) ?? true);
    let shouldRetry = false;
    try {
      const reply = await pacer.run(async () => {
        const reply = await fetcher.get(url, { ...request, follows, signal });
        shouldRetry = heedOverload(reply, attempt);
        return reply;
      });
      if (!shouldRetry) return reply;
    } catch (error) {
      // A kept-alive connection can close under a request, which is worth one more try.
      if (attempt > 1 || !(error instanceof DesirepathError && error.code === "unreachable")) throw error;
    }
    return get(url, request, attempt + 1);
  }

  /** Returns whether to ask again after the rest. */
  function heedOverload(reply: Reply, attempt: number): boolean {
    if (![429, 502, 503, 504].includes(reply.status)) return false;
    const asked = retryAfter(reply);
    if (asked !== undefined && asked > LONGEST_WAIT) {
      options.onLongRest(Date.now() + Math.min(asked, LONGEST_REST));
      return false;
    }
    pacer.backOff(asked ?? (attempt < ATTEMPTS ? FIRST_BACK_OFF * attempt : 0));
    return attempt < ATTEMPTS;
  }

  return { get, space: pacer.space, close: fetcher.close };
}

function retryAfter({ headers }: Reply): number | undefined {
  const value = headers["retry-after"]?.trim() ?? "";
  const delay = /^\d+$/.test(value) ? Number(value) * SECOND : Date.parse(value) - Date.now();
  return Number.isNaN(delay) ? undefined : Math.max(delay, 0);
}

export function conditionsOf({ etag, modified }: Validators = {}): Record<string, string> {
  return { ...(etag && { "if-none-match": etag }), ...(modified && { "if-modified-since": modified }) };
}

export function validatorsOf({ headers, body }: Reply): Validators {
  const reading = `${headers["x-robots-tag"]} ${headers["content-type"]} ${headers["content-language"]}`;
  const hash = createHash("sha1").update(reading).update(body).digest("base64url").slice(0, 12);
  return { etag: headers.etag, modified: headers["last-modified"], hash };
}

import { isbot } from "isbot";
import { LRUCache } from "lru-cache";
import type { LeftOutReason, ReadOptions } from "../rows.js";
import type { LogLine } from "./log-line.js";

const ASSET_EXTENSION =
  /\.(css|[cm]?js|map|json|webmanifest|wasm|xml|rss|atom|txt|csv|ico|png|jpe?g|gif|svg|webp|avif|bmp|tiff?|woff2?|[ot]tf|eot|mp[34]|m4[av]|m3u8|mov|og[gv]|wav|webm|vtt|pdf|epub|docx?|xlsx?|pptx?|zip|t?gz|bz2|xz|dmg|exe)$/i;
const ASSET_PATH = /^\/(desirepath|api|wp-json|_next|\.well-known)\/|\/(feed|rss|admin-ajax\.php|wp-cron\.php)\/?$/;
const PREFETCH_NOTE = /\b(prefetch|prerender|preview)\b(?![./-])/i;
const PREFETCH_TARGET = /[?&]_rsc=/;

/** Tells why a request is not a person's view of a page, if the line shows it. */
export function createViewFilter(isPage: ReadOptions["isPage"]) {
  const verdicts = new LRUCache<string, LeftOutReason | "">({ max: 10_000 });

  function judgeAgent(agent: string): LeftOutReason | "" {
    let verdict = verdicts.get(agent);
    if (verdict === undefined) {
      if (/prefetch/i.test(agent)) verdict = "prefetch";
      else verdict = agent === "-" || agent === "" || isbot(agent) ? "bot" : "";
      // A copy, since a slice would keep its whole piece of the file alive.
      verdicts.set(structuredClone(agent), verdict);
    }
    return verdict;
  }

  return (line: LogLine, url: string, path: string): LeftOutReason | undefined => {
    const { method, status, agent } = line;
    if (status >= 400) return "error";
    if (method !== "GET") return "not GET";
    if (status >= 300 && status !== 304) return "redirect";
    if (status !== 200 && status !== 203 && status !== 304) return "asset";
    if ((ASSET_EXTENSION.test(path) || ASSET_PATH.test(path)) && !isPage?.(url)) return "asset";
    if (PREFETCH_NOTE.test(line.extras) || PREFETCH_TARGET.test(line.target)) return "prefetch";
    return (agent !== undefined && judgeAgent(agent)) || undefined;
  };
}

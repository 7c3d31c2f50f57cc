import { cleanUrl, parseWebUrl } from "../../../core/url.js";
import type { ReadOptions, VisitRow } from "../rows.js";

const SEARCH_ENGINE =
  /^(www\.|m\.|cn\.|html\.|lite\.)?(google|bing|duckduckgo|baidu|yandex|ya|ecosia|qwant|startpage|kagi|sogou|so|mojeek)\.(com?\.)?[a-z]+$|(^|\.)search\.(yahoo|brave|naver|seznam|daum|aol)\./;
const SEARCH_APP = "android-app://com.google.android.googlequicksearchbox";
const SITE_SEARCH = /\/search(\.\w+)?\/?(\?|$)|[?&](s|q|query|search)=/;

export type Arrival = Pick<VisitRow, "from" | "source">;

/** How a reader came to a page. Of another site's address only the kind is kept, and never a search's words. */
export function arrivalFrom(referrer: string | undefined, origin: string, isPage: ReadOptions["isPage"]): Arrival {
  // With no referrer, the session's last page stands in.
  if (!referrer || referrer === "-") return {};
  const url = parseWebUrl(referrer);
  if (!url) return { from: null, source: referrer.startsWith(SEARCH_APP) ? "search" : "structure" };
  if (!isSameSite(url.host, origin) && !isPage?.(url.href)) {
    return { from: null, source: SEARCH_ENGINE.test(url.hostname) ? "search" : "structure" };
  }
  if (SITE_SEARCH.test(url.pathname + url.search)) return { from: null, source: "search" };
  return { from: cleanUrl(url), source: "structure" };
}

export function isSameSite(host: string, origin: string): boolean {
  return bareHost(host) === bareHost(origin);
}

function bareHost(host: string): string {
  return host.replace(/^(https?:\/\/)?(www\.)?|:\d+$/g, "");
}

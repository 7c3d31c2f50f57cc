import { type Entry, isLive } from "./entry.js";
import type { SourceReader } from "./sources.js";

const MIN_RESTAMPED = 20;

/** The addresses that freshly read sitemaps and feeds show to be new, changed or dropped. */
export function findNews({ mentions, reread }: SourceReader, entries: Map<string, Entry>) {
  const added: string[] = [];
  const restamped: string[] = [];
  for (const [key, { url, sitemap, stamp, story }] of mentions) {
    const entry = entries.get(key);
    if (entry?.isImported) continue;
    const isBack = entry && (entry.state.isUnlisted || (sitemap ? sitemap !== entry.state.sitemap : !isLive(entry)));
    if (!entry || isBack || (story && entry.state.facts.kind === "blank")) added.push(url);
    else if (sitemap === entry.state.sitemap && stamp !== entry.state.stamp) restamped.push(url);
  }
  const dropped = [...entries.values()].filter(
    ({ key, state }) => state.sitemap && reread.has(state.sitemap) && !mentions.get(key)?.sitemap,
  );
  // A date that changes on most pages at once is the time of the build, or of the request.
  const isMeaningful = restamped.length <= Math.max(MIN_RESTAMPED, mentions.size / 2);
  return [...added, ...dropped.map(({ url }) => url), ...(isMeaningful ? restamped : [])];
}

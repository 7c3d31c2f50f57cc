import { type Entry, isLive } from "./entry.js";
import type { SourceReader } from "./sources.js";

const MIN_RESTAMPED = 20;

/** A poll follows a link only to a page that it does not have. */
export function isWorthPolling(entry: Entry | undefined): boolean {
  return !entry || entry.state.isUnlisted === true || entry.state.facts.kind === "gone";
}

/**
 * The addresses that freshly read sitemaps and feeds show to be new, changed or dropped.
 *
 * @param formerRoot The hash of what the root was until now. Pages that were the same were a notice, now lifted.
 */
export function findNews(
  { mentions, reread }: SourceReader,
  entries: Map<string, Entry>,
  formerRoot?: string,
): string[] {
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
    ({ key, state }) =>
      (state.sitemap && reread.has(state.sitemap) && !mentions.get(key)?.sitemap) ||
      (formerRoot && state.hash === formerRoot),
  );
  // A date that changes on most pages at once is the time of the build, or of the request.
  const isMeaningful = restamped.length <= Math.max(MIN_RESTAMPED, mentions.size / 2);
  return [...added, ...dropped.map(({ url }) => url), ...(isMeaningful ? restamped : [])];
}

import { parseWebUrl } from "../core/url.js";
import { createFetcher, type Fetcher } from "../ingest/fetch/fetcher.js";

/** A fetcher for the address that the user typed, and for the `www` or https twin that it may redirect to. */
export function siteFetcher(address: string): { url: URL; origins: string[]; fetcher: Fetcher } {
  const url = new URL(address);
  const bare = url.host.replace(/^www\./, "");
  const origins = [url.protocol, "https:"].flatMap((scheme) =>
    [bare, `www.${bare}`].flatMap((host) => parseWebUrl(`${scheme}//${host}`)?.origin ?? []),
  );
  return { url, origins, fetcher: createFetcher({ origins }) };
}

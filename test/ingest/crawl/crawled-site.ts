import { type CrawlOptions, crawl } from "../../../server/ingest/crawl/crawl.js";
import { html, linksTo, type Route, startSite } from "../../support/site.js";
import { createMemoryStore } from "./memory-store.js";

/** A site and a store, spoken of in paths. */
export async function siteToCrawl(routes: Record<string, Route>, options?: { etags?: boolean }) {
  const site = await startSite(routes, options);
  const memory = createMemoryStore();
  const pathOf = (url: string) => url.replace(site.origin, "");
  function run(more: Partial<CrawlOptions> & { root?: string } = {}) {
    site.requests.length = 0;
    return crawl({ roots: [site.origin + (more.root ?? "/")], mode: "full", store: memory.store, ...more });
  }
  return {
    ...site,
    ...memory,
    crawl: run,
    poll: () => run({ mode: "poll" }),
    page: (path: string) => memory.row(site.origin + path),
    paths: (status: string) =>
      [...memory.rows.values()].flatMap((row) => (row.status === status ? pathOf(row.url) : [])).sort(),
    asked: () => site.requests.map(({ path }) => path),
  };
}

/** A home page that links to the given pages. */
export function withHome(pages: Record<string, Route>): Record<string, Route> {
  return { "/": html("Home", linksTo(...Object.keys(pages))), ...pages };
}

/** Sizes beyond which a request is refused. Each lies well above real use. */
export const LIMITS = {
  urlLength: 4096,
  trailPages: 1000,
  boxItems: 100,
  listItems: 100,
  eventsPerRequest: 50,
  nameLength: 256,
  rankUrls: 100_000,
  publicBodyBytes: 256 * 1024,
  ownerBodyBytes: 16 * 1024 * 1024,
  readingSeconds: 3600,
  crawlPages: 250_000,
  pageBytes: 10 * 1024 * 1024,
  pageTextLength: 100_000,
  sitemapBytes: 50 * 1024 * 1024,
} as const;

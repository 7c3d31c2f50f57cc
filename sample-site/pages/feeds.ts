import { html } from "./html.js";
import { MOTTO, SITE_NAME, type Site } from "./page.js";

const FEED_ITEMS = 20;

export function robotsTxt({ origin }: Site): string {
  return `User-agent: *\nDisallow: /search\nDisallow: /gallery?\nSitemap: ${origin}/sitemap.xml\n`;
}

export function sitemapXml({ origin }: Site, paths: string[]): string {
  return html`<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
${paths.map((path) => html`<url><loc>${origin}${path}</loc></url>\n`)}</urlset>`.markup;
}

export function feedXml({ origin, articles }: Site): string {
  const items = articles.slice(0, FEED_ITEMS).map(
    ({ path, title, summary, published }) => html`<item>
  <title>${title}</title><link>${origin}${path}</link><guid>${origin}${path}</guid>
  <description>${summary}</description><pubDate>${new Date(published).toUTCString()}</pubDate>
</item>\n`,
  );
  return html`<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0"><channel>
<title>${SITE_NAME}</title><link>${origin}/</link><description>${MOTTO}. Model-written samples.</description>
${items}</channel></rss>`.markup;
}

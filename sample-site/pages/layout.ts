import { GALLERY } from "./gallery.js";
import { html, jsonLd, type Markup } from "./html.js";
import { type Link, type Page, SITE_NAME, type Site } from "./page.js";
import { HOME } from "./parts.js";

const STYLESHEETS = ["base", "frame", "listings", "article", "gallery"];

export function layout(site: Site, page: Page): Markup {
  return html`<!doctype html>
<html lang="en-GB">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${page.title} | ${SITE_NAME}</title>
  ${page.path ? metadata(site, page, page.path) : html`<meta name="robots" content="noindex">`}
  ${page.head}
  <link rel="icon" href="/icon.svg">
  ${STYLESHEETS.map((name) => html`<link rel="stylesheet" href="/styles/${name}.css">`)}
  <link rel="alternate" type="application/rss+xml" title="${SITE_NAME}" href="/feed.xml">
  <script src="/desirepath/widget.js" defer></script>
</head>
<body>
  ${header(site, page)}
  <main id="main">${page.body}</main>
  ${footer(site)}
</body>
</html>`;
}

/** The usual tags for search engines, which are all that the crawler needs. */
function metadata({ origin }: Site, page: Page, path: string): Markup {
  const crumbs = [HOME, ...(page.parents ?? []), { path, title: page.title }].map((link, index) => ({
    "@type": "ListItem",
    position: index + 1,
    name: link.title,
    item: origin + link.path,
  }));
  return html`<link rel="canonical" href="${origin}${path}">
  <meta property="og:site_name" content="${SITE_NAME}">
  <meta property="og:title" content="${page.title}">
  ${page.summary && html`<meta name="description" content="${page.summary}">`}
  ${page.image && html`<meta property="og:image" content="${origin}${page.image}">`}
  ${jsonLd({ "@type": page.type, name: page.title, url: origin + path })}
  ${page.parents && jsonLd({ "@type": "BreadcrumbList", itemListElement: crumbs })}`;
}

function header(site: Site, page: Page): Markup {
  const current = page.parents?.[0]?.path ?? page.path;
  const menu = [...site.sections, GALLERY].map(
    ({ path, title }) => html`<li><a href="${path}"${path === current && html` aria-current="true"`}>${title}</a></li>`,
  );
  return html`<header>
    <a class="skip" href="#main">Skip to the content</a>
    <p class="notice">A Desirepath demo, with model-written articles and simulated visitors.
      <a href="/about">What to try</a></p>
    <div class="masthead wrap">
      <a class="brand" href="/"><img src="/icon.svg" alt="" width="32" height="32">${SITE_NAME}</a>
      <search><form class="search" action="/search">
        <input type="search" name="q" aria-label="Search the articles" required><button>Search</button>
      </form></search>
    </div>
    <nav class="menu wrap" aria-label="Sections"><ul>${menu}</ul></nav>
  </header>`;
}

function footer(site: Site): Markup {
  const column = (links: Link[]) =>
    html`<ul>${links.map(({ path, title }) => html`<li><a href="${path}">${title}</a></li>`)}</ul>`;
  return html`<footer class="colophon"><div class="wrap">
    <nav aria-label="All topics">${site.sections.map((section) => column([section, ...section.topics]))}</nav>
    <p>${SITE_NAME} is the sample site of Desirepath. <a href="/about">About and privacy</a> ·
      <a href="/feed.xml">Feed</a> · <a href="/sitemap.xml">Sitemap</a></p>
  </div></footer>`;
}

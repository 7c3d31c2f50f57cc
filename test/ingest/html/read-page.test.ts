import fc from "fast-check";
import { expect, test } from "vitest";
import { html, linksTo, prose } from "../../support/site.js";
import { jsonLd, read } from "./read.js";

const many = linksTo(...Array.from({ length: 12 }, (_, n) => `/chapter/section-${n}`));
const caption = '<figure><img src="/a.jpg"><figcaption>Oil on canvas, 1710</figcaption></figure>';

test.each([
  ["a close-up with links onward", "/gallery/a", html("Dusk", caption + linksTo("/prev", "/next", "/room")), "article"],
  ["a one-line note", "/notes/a", html("Note", "<p>We are closed on Monday.</p>"), "article"],
  [
    "a chapter with contents and text",
    "/chapter/",
    html("Chapter", `${many}<p>${prose("chapter", 90)}</p>`),
    "article",
  ],
  [
    "a story with a numbered address",
    "/page/12",
    html("Page 12", `<p>${prose("12", 20)}</p>${linksTo("/page/13")}`),
    "article",
  ],
  ["a story filed under /category/", "/category/sea/tides", html("Tides"), "article"],
  ["a story about errors", "/errors", html("404 errors explained", "<p>They are common.</p>"), "article"],
  [
    "a tutorial with a password field",
    "/forms",
    html("Forms", `<p>${prose("forms", 200)}</p><input type="password">`),
    "article",
  ],
  ["contents alone", "/chapter/", html("Chapter", `<p>In this chapter:</p>${many}`), "stub"],
  [
    "a note between its neighbours' links",
    "/notes/2001",
    html(
      "Note",
      `${linksTo("/a")}<p><a href="/b">The mill</a> is closed on Monday, and all of next week.</p>${linksTo("/c")}`,
    ),
    "article",
  ],
  ["the home page", "/", html("Welcome"), "listing"],
  ["a tag with one post", "/tag/sea/", html("Sea", linksTo("/a")), "listing"],
  ["a search page", "/search?q=sea", html("Search", "<form><input></form><p>Nothing was found.</p>"), "listing"],
  ["page 2 of a list", "/news?page=2", html("News", linksTo("/a", "/b")), "listing"],
  ["page 2 of a story", "/tides/2/", html("Tides – Page 2", undefined, '<link rel="prev" href="/tides/">'), "listing"],
  [
    "a list that its owner calls an article",
    "/best",
    html("Best", many, '<meta name="desirepath:kind" content="article">'),
    "article",
  ],
  ["a protected post", "/a", html("A", `<p>${prose("a")}</p><form class="post-password-form"></form>`), "hidden"],
])("%s is judged rightly", (_, path, page, kind) => {
  expect(read(page, path).kind).toBe(kind);
});

test("a page can state its categories and facets", () => {
  const head = `<meta name="desirepath:category" content="Art/Baroque"><meta name="desirepath:category" content="Rooms/2">
    <meta name="desirepath:facet:artist" content="Rachel Ruysch"><meta property="article:tag" content="ignored">`;
  expect(read(html("Flowers", caption, head))).toMatchObject({
    categories: ["Art/Baroque", "Rooms/2"],
    facets: { artist: "Rachel Ruysch" },
  });
});

test("a broken JSON-LD block costs only itself", () => {
  const head = `<script type="application/ld+json">{"@type": </script>${jsonLd([null, { "@type": ["NewsArticle"], articleSection: "Sea" }])}`;
  expect(read(html("Tides", undefined, head)).categories).toEqual(["Sea"]);
});

test.each([
  ['<meta property="article:published_time" content="2026-03-03T09:00:00">', Date.UTC(2026, 2, 3, 9)],
  ['<meta name="date" content="2026-03-03">', Date.UTC(2026, 2, 3)],
  ['<meta name="date" content="March 3, 2026">', Date.UTC(2026, 2, 3)],
  ['<meta name="date" content="0001-01-01T00:00:00Z">', undefined],
  [`<p>${prose("a")} It fell in <time datetime="1989-11-09">1989</time>.</p>`, undefined],
])("the date of %s", (markup, published) => {
  expect(read(html("Tides", markup)).published).toBe(published);
});

test.each([
  ['<html lang="pt_br">', "pt-BR"],
  [
    '<html lang=""><link rel="alternate" hreflang="fr" href="/fr/"><link rel="alternate" hreflang="hi" href="/stories/tides">',
    "hi",
  ],
  ['<html lang="{{lang}}"><meta property="og:locale" content="ar_EG">', "ar-EG"],
  ['<html lang="en"><article lang="ja"><h1>橋</h1><p>川に架かる古い橋です。</p></article>', "ja"],
  ['<html lang="und">', undefined],
])("the language of %s", (markup, language) => {
  expect(read(markup).language).toBe(language);
});

test("links follow the base element, and words keep their bounds", () => {
  const page =
    '<base href="/docs/"><main><p>One<br>two <a href="b">th<b>ree</b></a> and more words</p><table><tr><td>4</td><td>5</td></tr></table>';
  expect(read(page)).toMatchObject({ text: "One two three and more words\n4 5", links: ["/docs/b"] });
});

test("unclosed tags nested deeper than the stack are read", () => {
  expect(read(`${"<font>".repeat(12_000)}deep`).text).toBe("deep");
});

test("no markup or structured data throws", () => {
  const tags = fc.constantFrom(
    ...`<main> </main> <article> <h1> </h1> <h2> <header> </header> <li> <p> </a> <a> <time> <img> <nav> words <title>`.split(
      " ",
    ),
    ...[
      '<a href="/x" rel="tag">',
      '<a href="//">',
      '<ol class="breadcrumb">',
      '<li class="nav-item-1">',
      '<base href="x:">',
    ],
  );
  const value = fc.jsonValue({ maxDepth: 2 });
  const thing = fc.record({
    "@type": fc.constantFrom("Article", "BreadcrumbList", "WebSite"),
    itemListElement: fc.array(fc.record({ position: value, name: value, item: value })),
    ...Object.fromEntries(
      ["image", "keywords", "articleSection", "datePublished", "name"].map((name) => [name, value]),
    ),
  });
  fc.assert(
    fc.property(fc.array(tags, { maxLength: 30 }), thing, (soup, data) => {
      expect(read(jsonLd(data) + soup.join("")).text).toBeTypeOf("string");
    }),
    { seed: 1, numRuns: 300 },
  );
});

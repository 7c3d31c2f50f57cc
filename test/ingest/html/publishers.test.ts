import { expect, test } from "vitest";
import { prose } from "../../support/site.js";
import { jsonLd, read } from "./read.js";

// The skeletons and class names of common publishing tools, around one story.
const STORY = '<p>The sea rises twice a day, pulled by <a href="/moon/">the Moon</a>.</p>';
const TEXT = "The sea rises twice a day, pulled by the Moon.";
const MENU = '<ul><li><a href="/about/">About</a></li><li><a href="/shop/">Shop</a></li></ul>';
const MARCH = Date.UTC(2026, 2, 3, 9);
const three = (card: (path: string, summary: string) => string) =>
  ["/a/", "/b/", "/c/"].map((path) => card(path, prose(path, 40))).join("");

const articles: Record<string, [html: string, expected: object]> = {
  "WordPress with a classic theme": [
    `<html lang="en-GB"><title>Tides &#8211; The Mill</title>
    ${jsonLd({
      "@graph": [
        {
          "@type": "Article",
          datePublished: "2026-03-03T10:00:00+01:00",
          articleSection: ["Sea &amp; Sky"],
          keywords: ["moon"],
        },
        {
          "@type": "BreadcrumbList",
          itemListElement: [
            { position: 1, name: "Start", item: "https://site.example/" },
            { position: 2, name: "Science", item: "https://site.example/category/science/" },
            { position: 3, name: "Tides" },
          ],
        },
      ],
    })}
    <body class="single single-post has-sidebar"><div id="page"><header id="masthead">${MENU}</header>
    <div class="content-sidebar-wrap"><main><article class="post category-social tag-menu">
      <header class="entry-header"><h1 class="entry-title">Tides</h1><a href="/author/ed/">Editor</a></header>
      <div class="entry-content">${STORY}<div class="sharedaddy">Share this</div><div id="jp-relatedposts">${MENU}</div></div>
    </article><nav class="post-navigation">${MENU}</nav>
    <div id="comments" class="comments-area"><article class="comment-body"><p>${prose("reply", 300)}</p></article></div>
    </main><div id="secondary" class="widget-area">${MENU}</div></div></div>`,
    { language: "en-GB", published: MARCH, trail: "Science", categories: ["Sea & Sky", "moon"] },
  ],
  "WordPress with a block theme": [
    `<title>Tides</title><body class="single"><div class="wp-site-blocks"><header>${MENU}</header><main>
    <div class="wp-block-group"><h1 class="wp-block-post-title">Tides</h1>
      <div class="wp-block-post-date"><time datetime="2026-03-03T09:00:00+00:00">3 March</time></div>
      <div class="entry-content wp-block-post-content">${STORY}</div>
      <div class="taxonomy-category wp-block-post-terms"><a href="/category/sea/" rel="tag">Sea</a> <a href="/category/uncategorized/" rel="tag">Uncategorized</a></div></div>
    <div class="wp-block-comments"><p>${prose("reply")}</p></div>
    <h2>More posts</h2><ul class="wp-block-post-template">${three((path, summary) => `<li><h3><a href="${path}">Post</a></h3><p>${summary}</p></li>`)}</ul>
    </main></div>`,
    { published: MARCH, categories: ["Sea"] },
  ],
  Ghost: [
    `<title>Tides</title><meta property="og:type" content="article"><meta property="article:tag" content="Sea">
    <meta property="article:published_time" content="2026-03-03T09:00:00.000Z"><meta property="og:image" content="/content/images/tide.jpg">
    <body class="post-template tag-sea"><div class="viewport"><header id="gh-head" class="gh-head">${MENU}</header>
    <main id="site-main"><article class="article post tag-sea"><header class="article-header gh-canvas">
      <div class="article-tag post-card-tags"><a href="/tag/sea/">Sea</a></div><h1 class="article-title">Tides</h1>
      <section class="article-byline"><h4 class="author-name"><a href="/author/ed/">Editor</a></h4></section></header>
      <section class="gh-content gh-canvas">${STORY}</section></article></main>
    <aside class="read-more-wrap">${three((path, summary) => `<article class="post-card"><a href="${path}"><h2>Post</h2>${summary}</a></article>`)}</aside></div>`,
    { published: MARCH, categories: ["Sea"], images: ["https://site.example/content/images/tide.jpg"] },
  ],
  Hugo: [
    `<html lang=en><title>Tides | The Mill</title><meta property="article:section" content="stories"><body id=top>
    <header class=header><nav class=nav>${MENU}</nav></header><main class=main><article class=post-single>
    <header class=post-header><div class=breadcrumbs><a href=/>Home</a>&nbsp;»&nbsp;<a href=/stories/>Stories</a></div>
      <h1 class=post-title>Tides</h1><div class=post-meta>March 3, 2026 · 1 min</div></header>
    <div class=toc><details><summary>Contents</summary><a href=#why>Why</a></details></div><div class=post-content>${STORY}</div>
    <footer class=post-footer><nav class=paginav>${MENU}</nav></footer></article></main>`,
    { trail: "Stories", categories: undefined },
  ],
  Docusaurus: [
    `<html lang="en" class="docs-wrapper plugin-docs docs-doc-page"><title>Tides | The Mill</title><div id="__docusaurus">
    <nav class="navbar">${MENU}</nav><div class="main-wrapper"><aside class="theme-doc-sidebar-container">${MENU}</aside>
    <main class="docMainContainer_TBSr"><article><nav class="theme-doc-breadcrumbs" aria-label="Breadcrumbs"><ul class="breadcrumbs">
      <li><a aria-label="Home page" href="/"><svg><title>Home</title></svg></a></li><li><span>Guides</span></li>
      <li><a href="/docs/category/io">Input/output</a></li><li class="breadcrumbs__item--active"><span>Tides</span></li></ul></nav>
      <div class="theme-doc-markdown markdown"><header><h1>Tides</h1></header>${STORY}</div>
      <footer class="theme-doc-footer"><a href="/edit">Edit this page</a></footer></article>
    <nav class="pagination-nav">${MENU}</nav></main></div></div>`,
    { trail: "Guides/Input∕output" },
  ],
  "MkDocs Material": [
    `<title>Tides - The Mill</title><header class="md-header">${MENU}</header><div class="md-container"><main class="md-main">
    <div class="md-sidebar md-sidebar--primary"><nav class="md-nav">${MENU}</nav></div><div class="md-content">
    <article class="md-content__inner md-typeset"><a href="/edit/tides.md" class="md-content__button md-icon"><svg></svg></a>
      <nav class="md-tags"><a href="/tags/#sea" class="md-tag">Sea</a></nav>
      <h1 id="tides">Tides<a class="headerlink" href="#tides">¶</a></h1>${STORY}</article></div></main></div>`,
    { titles: ["Tides - The Mill", "Tides"], categories: ["Sea"] },
  ],
  "a page of unnamed tables": [
    `<title>Tides</title><table><tr><td>${MENU}</td><td><h1>Tides</h1>${STORY}<h3>You may also like</h3>${MENU}</td></tr>
    <tr><td>© 1999 <a href="/legal/">The Mill</a></td></tr></table>`,
    {},
  ],
};

test.each(Object.keys(articles))("an article from %s gives its own words and links alone", (name) => {
  const [html, expected] = articles[name];
  expect(read(html)).toMatchObject({ kind: "article", text: TEXT, links: ["/moon/"], ...expected });
});

const listings: Record<string, string> = {
  "WordPress, with whole posts": `<main>${three((path) => `<article><header class="entry-header"><h2><a href="${path}">Post</a></h2></header><div class="entry-content"><p>${prose(path, 300)}</p></div></article>`)}</main>`,
  "WordPress, an archive of one post": `<meta property="og:type" content="article"><body class="archive category"><main><h1>Sea</h1><p>${prose("sea")}</p></main>`,
  Ghost: `<main><div class="post-feed">${three((path, summary) => `<article class="post-card"><a href="${path}"><header><h2>Post</h2></header><div>${summary}</div></a></article>`)}</div></main>`,
  "Hugo, with links laid over cards": `<main><h1>Stories</h1>${three((path, summary) => `<article class=post-entry><header class=entry-header><h2>Post</h2></header><div class=entry-content><p>${summary}</p></div><a class=entry-link href="${path}"></a></article>`)}</main>`,
  Docusaurus: `<main><header><h1>Guides</h1><p>Where to start.</p></header><article><section class="row">${three((path, summary) => `<article class="col"><a class="card" href="${path}"><h2>Guide</h2><p>${summary}</p></a></article>`)}</section></article></main>`,
  "a theme of cards": `<h1>News</h1>${three((path, summary) => `<div class="card"><h3>Post</h3><p>${summary}</p><a href="${path}">Read more</a></div>`)}`,
  "a gallery of thumbnails": `<main><h1>Room 2</h1><p>Landscapes.</p>${three((path) => `<a href="${path}"><img src="${path}small.jpg"></a>`)}</main>`,
};

test.each(Object.keys(listings))("a listing from %s is known at any address", (name) => {
  expect(read(listings[name], "/stories/").kind).toBeOneOf(["listing", "stub"]);
});

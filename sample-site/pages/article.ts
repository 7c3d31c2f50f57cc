import type { Article, Phrase } from "../magazine.js";
import { html, type Markup } from "./html.js";
import type { Page } from "./page.js";
import { breadcrumbs } from "./parts.js";

const longDate = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

export function articlePage(article: Article): Page {
  const { path, title, summary, image } = article;
  const parents = [article.section, article.topic];
  const published = new Date(article.published).toISOString();
  return {
    path,
    title,
    summary,
    image,
    parents,
    type: "Article",
    head: html`<meta property="og:type" content="article">
  <meta property="article:published_time" content="${published}">`,
    body: html`<div class="column">
      ${breadcrumbs(parents)}
      <article>
        <header>
          <h1>${title}</h1>
          <p class="standfirst">${summary}</p>
          <p class="small byline"><time datetime="${published}">${longDate.format(article.published)}</time> ·
            Model-written sample, with a generated illustration</p>
        </header>
        <figure class="hero"><img src="${image}" alt="" width="960" height="600"></figure>
        <div class="prose" data-desirepath-highlight>${article.paragraphs.map(paragraph)}</div>
      </article>
      <desirepath-box layout="cards" limit="4"></desirepath-box>
    </div>`,
  };
}

function paragraph(phrases: Phrase[]): Markup {
  return html`<p>${phrases.map(({ text, path }) => (path ? html`<a href="${path}">${text}</a>` : text))}</p>`;
}

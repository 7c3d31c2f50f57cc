import type { Article } from "../magazine.js";
import { html, type Markup } from "./html.js";
import type { Link } from "./page.js";

export const HOME: Link = { path: "/", title: "Home" };

export function breadcrumbs(parents: Link[]): Markup {
  const items = [HOME, ...parents].map(({ path, title }) => html`<li><a href="${path}">${title}</a></li>`);
  return html`<nav class="breadcrumbs" aria-label="Breadcrumb"><ol>${items}</ol></nav>`;
}

export function card(article: Article, headingLevel: 2 | 3): Markup {
  return html`<div class="card">
    <img src="${article.image}" alt="" width="960" height="600" loading="lazy">
    <div>
      <p class="kicker">${article.topic.title}</p>
      <h${headingLevel}><a href="${article.path}">${article.title}</a></h${headingLevel}>
      <p class="summary">${article.summary}</p>
    </div>
  </div>`;
}

/** A row of articles under a heading that leads to more of them. */
export function band({ path, title }: Link, articles: Article[]): Markup {
  return html`<section class="band">
    <h2><a href="${path}">${title}</a></h2>
    <div class="cards">${articles.map((article) => card(article, 3))}</div>
  </section>`;
}

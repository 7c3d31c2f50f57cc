import { searchArticles } from "../search.js";
import { html } from "./html.js";
import type { Page, Site } from "./page.js";
import { card } from "./parts.js";

export function searchPage({ articles }: Site, query: string): Page {
  const found = searchArticles(articles, query);
  const outcome = found.length
    ? `${found.length} ${found.length === 1 ? "article matches" : "articles match"} “${query}”.`
    : `Nothing matches “${query}”. Try fewer words, or a broader one such as “steel”.`;
  return {
    title: "Search",
    type: "WebPage",
    body: html`<h1>Search</h1>
      <p class="standfirst">${query ? outcome : "Type a word or two into the search field above."}</p>
      <ol class="rows results" data-desirepath-search>${found.map((article) => html`<li>${card(article, 2)}</li>`)}</ol>`,
  };
}

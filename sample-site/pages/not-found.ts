import { html } from "./html.js";
import type { Page } from "./page.js";

export const notFoundPage: Page = {
  title: "Page not found",
  type: "WebPage",
  body: html`<h1>Page not found</h1>
    <p class="standfirst">Nothing is at this address. Try the search, or the <a href="/">front page</a>.</p>`,
};

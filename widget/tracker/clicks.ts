import { all, clickedLink, listen, MOST_ITEMS } from "../shared/dom.js";
import type { PageView, Post } from "../shared/runtime.js";
import { isOwn, randomId } from "./views.js";

/** Notes that the reader went on within the site, and reports a click on its search results with their order. */
export function trackClicks(post: Post, view: () => PageView): void {
  listen("click auxclick", (event) => {
    const link = clickedLink(event);
    if (!link || !isOwn(link.href)) return;
    const { url } = view();
    view().onward ||= link.href.split("#")[0] !== url;

    const results = link.closest("[data-desirepath-search]");
    if (!results) return;
    // Where results have headings, their other links are to authors, tags and the like.
    const titles = all<HTMLAnchorElement>(":is(h2,h3,h4) a,a:has(h2,h3,h4)", results);
    const links = titles[0] ? titles : all<HTMLAnchorElement>("a[href]", results);
    const seen = links.filter(
      (each) => each.href === link.href || (each.offsetHeight && each.getBoundingClientRect().top < innerHeight),
    );
    const items = [...new Set(seen.map((each) => each.href))].slice(0, MOST_ITEMS);
    const clicked = items.indexOf(link.href) + 1;
    if (clicked) post("events", { events: [{ type: "list", id: randomId(), url, source: "search", items, clicked }] });
  });
}

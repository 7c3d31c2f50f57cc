import type { BoxItem } from "../../server/protocol.js";
import { clickedLink } from "../shared/dom.js";
import type { PageView, Post } from "../shared/runtime.js";

/** A link that only scrolls past has not been seen. */
const GLANCE_MS = 400;

export type Impression = [watch: (link: Element | null) => void, click: (event: Event) => void];

/**
 * Reports how far down the reader really saw the list. All boxes on a page show the top of one list, so they share
 * one impression.
 */
export function createImpression(post: Post, view: PageView, list: BoxItem[]): Impression {
  const urls = list.map((item) => item.url);
  const placeOf = (link?: Element) => urls.indexOf(link?.getAttribute("href") as string) + 1;
  const onScreen = new Map<Element, number>();
  let depth = 0;
  let firstClick = 0;
  let glance: ReturnType<typeof setTimeout>;

  function report(clicked = 0) {
    const seen = Math.max(depth, clicked, ...onScreen.values());
    if (view.erased || (seen === depth && !clicked)) return;
    depth = seen;
    firstClick ||= clicked;
    // A second link, opened in another tab or after Back, is a choice of its own.
    const id = view.id + (clicked === firstClick ? 0 : clicked);
    const items = urls.slice(0, depth);
    post("events", {
      events: [{ type: "list", id, url: view.url, source: "recommendation", items, clicked: clicked || undefined }],
    });
  }

  const observer = new IntersectionObserver(
    (entries) => {
      for (const entry of entries)
        onScreen.set(entry.target, entry.intersectionRatio < 0.5 ? 0 : placeOf(entry.target));
      clearTimeout(glance);
      glance = setTimeout(report, GLANCE_MS);
    },
    { threshold: 0.5 },
  );

  return [
    (link) => {
      if (!link) return;
      observer.observe(link);
      // Preact calls this when the link goes, or passes to the next list.
      return () => {
        observer.unobserve(link);
        onScreen.delete(link);
      };
    },
    (event) => report(placeOf(clickedLink(event))),
  ];
}

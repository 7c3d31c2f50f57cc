import { listen } from "../shared/dom.js";
import { announceChange, type PageView, type Post } from "../shared/runtime.js";
import { createTimer } from "./timer.js";

const SEARCH_ENGINE = /\/\/((www\.|m\.)?(google|bing|duckduckgo|yandex|baidu|ecosia)|(\w+\.)?search)\.|quicksearch/;

/** It only tells events apart, and is no secret. */
export const randomId = () => Math.random().toString(36).slice(2);

export const isOwn = (url: string) => url.startsWith(`${location.origin}/`);

/** Whether the page was loaded by Back, Forward or reload. */
export const isReturn = () =>
  /reload|back/.test((performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming)?.type);

/** Follows the reader from page to page, in single-page apps too, and reports each view with its reading time. */
export function trackViews(post: Post, hashRoutes: boolean) {
  const address = () => location.href.replace(hashRoutes ? /#(?!!?\/).*/ : /#.*/, "");
  let view: PageView;
  let timer: ReturnType<typeof createTimer>;
  let arrival: { from?: string; search?: boolean } | false;
  let reported: string;
  let lastAddress = address();

  function report() {
    const { id, url, onward } = view;
    const seconds = timer.seconds();
    if (view.erased || reported === `${seconds}${onward}`) return;
    reported = `${seconds}${onward}`;
    post("events", { events: [{ type: "view", id, url, seconds, onward, ...arrival }] });
  }

  function observe(event?: Event) {
    // A prerendered page and a background tab are hidden, so they report nothing until they are first seen.
    const visible = !document.hidden && event?.type !== "pagehide";
    const attended = visible && document.hasFocus();
    timer.mark(attended);
    if (reported ? !attended : visible) report();
  }

  /** @param isStep False for Back, Forward and reload, which repeat no step and no search arrival. */
  function begin(referrer: string, isStep: boolean) {
    const from = isOwn(referrer) ? referrer : undefined;
    view = { id: randomId(), url: lastAddress, from };
    arrival = isStep && { from, search: !from && SEARCH_ENGINE.test(referrer) };
    timer = createTimer(() => performance.now());
    reported = "";
    observe();
  }

  /** @param how The Navigation API's type. An app that only replaces the query is filtering, not leaving. */
  function follow(how?: string | null) {
    const before = lastAddress;
    lastAddress = address();
    const page = (url: string) => (how && how !== "replace" ? url : url.replace(/\?[^#]*/, ""));
    if (page(before) === page(lastAddress)) return;
    const isStep = how !== "traverse";
    view.onward ||= isStep;
    if (reported) report();
    begin(isStep ? view.url : "", isStep);
    announceChange();
  }

  begin(document.referrer, !isReturn());
  listen("pointermove pointerdown keydown wheel focus blur visibilitychange pageshow pagehide", observe);
  // Not captured: a carousel that scrolls by itself is no sign of life.
  addEventListener("scroll", observe);
  window.navigation?.addEventListener("currententrychange", (event) => follow(event.navigationType));
  listen("popstate", () => follow("traverse"));

  return [() => view, follow] as const;
}

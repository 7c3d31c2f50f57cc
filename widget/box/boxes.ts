import { render } from "preact";
import type { BoxReply } from "../../server/protocol.js";
import { addStyles, limitOf, listen } from "../shared/dom.js";
import { CHANGE, type PageView, type Runtime } from "../shared/runtime.js";
import { isReturn } from "../tracker/views.js";
import css from "./box.css";
import { boxView } from "./box-view.js";
import { createImpression, type Impression } from "./impression.js";

export const BOX = "desirepath-box";

/** Most replies come sooner than this. */
const PATIENCE_MS = 200;

/** A box that will have fewer links than it took room for gives up only the room that is off the screen. */
function holdRoom(host: Element, isFull: unknown): void {
  const box = host.shadowRoot?.lastChild as HTMLElement | null;
  if (!box) return;
  const { top, height } = box.getBoundingClientRect();
  box.style.minHeight = isFull ? "" : `min(${height}px,100vh - ${top}px)`;
}

/** Defines `<desirepath-box>`. One request fills every box on the page. */
export function defineBox(runtime: Runtime, loadElements: () => void): void {
  const boxes = new Set<HTMLElement>();
  let asked: { view: PageView; limit: number } | undefined;
  let reply: BoxReply | undefined;
  let impression: Impression | undefined;
  let historyIn: HTMLElement | undefined;
  let renewed = false;
  // On a painted page, taking room moves things as much as filling it, and is in vain if there are no links. But a
  // page that the reader returns to needs its whole height at once, to be scrolled to where they left it.
  let keepsRoom = !performance.getEntriesByType("paint")[0] || isReturn();
  setTimeout(() => {
    keepsRoom = true;
    draw();
  }, PATIENCE_MS);

  function draw() {
    [...boxes].forEach((host, index) => {
      const showsHistory = historyIn === host;
      const toggleHistory = () => {
        historyIn = showsHistory ? undefined : host;
        loadElements();
        draw();
      };
      render(
        (reply ? reply.items[0] : keepsRoom) &&
          boxView(host, index, runtime, showsHistory, toggleHistory, reply, impression),
        host.shadowRoot as ShadowRoot,
      );
    });
  }

  async function ask() {
    const view = runtime.view();
    const limit = Math.max(0, ...[...boxes].map((host) => limitOf(host)));
    if (limit <= (asked?.limit ?? 0)) return;
    const request = { view, limit };
    asked = request;
    const hadId = runtime.isGranted();
    const answer = await runtime.postNow("recommendations", {
      url: view.url,
      trail: view.from ? [view.from] : [],
      limit,
      language: document.documentElement.lang,
      view: view.id,
      topics: "topics" in runtime.tag,
    });
    if (asked !== request) return;
    if (hadId && answer?.personal === false && !renewed) {
      renewed = true;
      runtime.choose(runtime.choice(), true);
    }
    if (!reply) for (const host of boxes) holdRoom(host, answer?.items?.[limitOf(host) - 1]);
    reply = { items: [], ...answer };
    impression = createImpression(runtime.post, view, reply.items);
    draw();
  }

  function update() {
    draw();
    // Later, so that boxes which appear together are asked for together.
    queueMicrotask(ask);
  }

  listen(CHANGE, () => {
    if (asked?.view !== runtime.view()) reply = historyIn = undefined;
    asked = undefined;
    update();
  });

  customElements.define(
    BOX,
    class extends HTMLElement {
      // Nothing is set on the element itself, which a framework may be about to hydrate.
      connectedCallback() {
        if (!this.shadowRoot) addStyles(this.attachShadow({ mode: "open" }), css);
        boxes.add(this);
        update();
      }

      disconnectedCallback() {
        boxes.delete(this);
      }
    },
  );
}

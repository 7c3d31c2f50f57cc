import { render } from "preact";
import type { BoxReply } from "../../server/protocol.js";
import { addStyles, limitOf, listen } from "../shared/dom.js";
import { CHANGE, type PageView, type Runtime } from "../shared/runtime.js";
import css from "./box.css";
import { boxView } from "./box-view.js";
import { createImpression, type Impression } from "./impression.js";

export const BOX = "desirepath-box";

/** Defines `<desirepath-box>`. One request fills every box on the page. */
export function defineBox(runtime: Runtime, loadElements: () => void): void {
  const boxes = new Set<HTMLElement>();
  let asked: { view: PageView; limit: number } | undefined;
  let reply: BoxReply | undefined;
  let impression: Impression | undefined;
  let historyIn: HTMLElement | undefined;
  let renewed = false;

  function draw() {
    [...boxes].forEach((host, index) => {
      const showsHistory = historyIn === host;
      const toggleHistory = () => {
        historyIn = showsHistory ? undefined : host;
        loadElements();
        draw();
      };
      render(
        reply?.items.length !== 0 && boxView(host, index, runtime, showsHistory, toggleHistory, reply, impression),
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

import { type FunctionComponent, render } from "preact";
import { addStyles, listen } from "../shared/dom.js";
import { CHANGE, type Runtime } from "../shared/runtime.js";
import base from "./base.css";
import type { Words } from "./words/en.js";
import { pageWords } from "./words/words.js";

export interface ElementProps {
  host: HTMLElement;
  runtime: Runtime;
  words: Words;
  /** Goes up whenever what the engine said before may no longer hold. */
  revision: number;
}

/** Defines a custom element that shows `View` in its shadow root, afresh on each page. */
export function defineElement(name: string, css: string, View: FunctionComponent<ElementProps>, runtime: Runtime) {
  const hosts = new Set<HTMLElement>();
  let revision = 0;

  function draw(host: HTMLElement) {
    const props = { host, runtime, revision, words: pageWords() };
    render(hosts.has(host) && <View key={runtime.view().id} {...props} />, host.shadowRoot as ShadowRoot);
  }

  listen(CHANGE, () => {
    revision++;
    hosts.forEach(draw);
  });

  customElements.define(
    name,
    class extends HTMLElement {
      constructor() {
        super();
        addStyles(this.attachShadow({ mode: "open" }), base + css);
      }

      connectedCallback() {
        hosts.add(this);
        draw(this);
      }

      disconnectedCallback() {
        hosts.delete(this);
        draw(this);
      }
    },
  );
}

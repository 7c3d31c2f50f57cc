import { render } from "preact";
import { addStyles } from "../shared/dom.js";
import type { Consent } from "../shared/runtime.js";
import { createConsent } from "../tracker/consent.js";
import css from "./study.css";
import { Study } from "./study.js";
import { studyWords } from "./words/words.js";

const FRAGMENT = /#desirepath-study=(\w*)/;

/** On the site, where the tag knows the reader. */
export function showOverPage(engine: URL, consent: Consent): void {
  const host = document.body.appendChild(document.createElement("desirepath-study"));
  const root = host.attachShadow({ mode: "open" });
  addStyles(root, css);
  const { words, language } = studyWords();
  const dialog = Object.assign(root.appendChild(document.createElement("dialog")), { lang: language });

  function follow() {
    const id = FRAGMENT.exec(location.hash)?.[1];
    if (id === undefined) return dialog.close();
    render(<Study key={id} {...{ id, engine, consent, words }} onClose={() => dialog.close()} />, dialog);
    if (!dialog.open) dialog.showModal();
  }

  dialog.setAttribute("aria-labelledby", "title");
  dialog.addEventListener("close", () => history.replaceState(history.state, "", location.href.replace(FRAGMENT, "")));
  addEventListener("hashchange", follow);
  follow();
}

/** On the engine's own page, which can see the site's cookie only where the two share a host name. */
export function showAsPage(engine: URL, main: HTMLElement): void {
  const { study: id = "", link } = main.dataset;
  if (link && new URL(link).hostname !== location.hostname) {
    location.replace(link);
    return;
  }
  const { words, language } = studyWords();
  main.lang = language;
  main.dir = language === "ar" ? "rtl" : "ltr";
  addStyles(document, css);
  main.replaceChildren();
  render(<Study {...{ id, engine, words }} consent={createConsent(engine)} />, main);
}

import { BOX, defineBox } from "../box/boxes.js";
import { createPlacer } from "../box/place.js";
import { all, listen, watchPage } from "../shared/dom.js";
import type { Runtime } from "../shared/runtime.js";
import { trackClicks } from "../tracker/clicks.js";
import { choiceAtLoad, choiceOfSite, createConsent } from "../tracker/consent.js";
import { trackViews } from "../tracker/views.js";

function start(script: HTMLScriptElement) {
  const engine = new URL(script.src);
  const tag = script.dataset;
  const consent = createConsent(engine);
  consent.choose(choiceAtLoad(consent.choice(), tag.consent === "granted"));
  const [view, follow] = trackViews(consent.post, "hashRoutes" in tag);
  trackClicks(consent.post, view);

  const runtime: Runtime = { ...consent, view, tag };
  window.desirepath = { consent: (granted) => consent.choose(choiceOfSite(consent.choice(), granted)), runtime };

  // Unlike a script element, import() needs no Trusted Types policy, and it inherits this script's nonce.
  const load = (name = "elements.js") => import(new URL(name, engine).href).catch(() => {});
  defineBox(runtime, load);
  const place = createPlacer();

  function scan() {
    // Without the Navigation API, a changed page is the only sign of `pushState`.
    follow();
    place();
    if (all("desirepath-history,desirepath-rating,desirepath-corridor,[data-desirepath-highlight]")[0]) load();
    if (/desirepath-study/.test(location.hash)) load("study.js");
  }

  // A study's link may be opened in a tab that is on its page already.
  listen("popstate", scan);
  watchPage(scan);
}

// A module script has no `currentScript`.
if (!customElements.get(BOX))
  start((document.currentScript ?? all("script[src*='widget.js']")[0]) as HTMLScriptElement);

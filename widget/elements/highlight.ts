import { addStyles, all, listen, watchPage } from "../shared/dom.js";
import { CHANGE, type Runtime } from "../shared/runtime.js";
import css from "./highlight.css";
import { interestLevels } from "./interest-levels.js";
import { pageWords } from "./words/words.js";

/** Keeps the request well within the engine's limit on size. */
const MOST_LINKS = 500;

const pageOf = (link: HTMLAnchorElement) => link.href.split("#")[0];

/** Marks the links inside `[data-desirepath-highlight]` that the reader is predicted to like best. */
export function highlightLinks(runtime: Runtime): void {
  let asked = "";
  let levels = new Map<string, string | undefined>();

  const findLinks = () =>
    all<HTMLAnchorElement>("[data-desirepath-highlight] a[href]").filter(
      (link) => link.origin === location.origin && pageOf(link) !== runtime.view().url,
    );

  function paint() {
    for (const link of findLinks()) {
      const level = levels.get(pageOf(link));
      if (level) {
        link.dataset.desirepathInterest = level;
        link.ariaDescription ??= pageWords().suggested;
      } else if (link.dataset.desirepathInterest) {
        delete link.dataset.desirepathInterest;
        if (link.ariaDescription === pageWords().suggested) link.ariaDescription = null;
      }
    }
  }

  async function scan() {
    const links = [...new Set(findLinks().map(pageOf))].slice(0, MOST_LINKS);
    const question = links.join(" ");
    if (links.length && question !== asked) {
      asked = question;
      const reply = await runtime.post("interest", { url: runtime.view().url, links });
      if (question !== asked) return;
      levels = new Map(interestLevels(reply?.ratings ?? []).map((level, place) => [links[place], level]));
    }
    paint();
  }

  addStyles(document, css);
  listen(CHANGE, () => {
    asked = "";
    scan();
  });
  watchPage(scan);
}

import { all, RESCAN_MS } from "../shared/dom.js";
import { BOX } from "./boxes.js";

/** Less than a sentence or two is a form's hint or a footer's notice. */
const LEAST_PROSE = 80;

/** Measuring lays the page out at once, which with more text than this can be a long task. */
const MOST_MEASURED = 40_000;

const HYDRATION_MS = 3000;

const lengthOf = (element: Element) => element.textContent.length;

/** The page's one piece of writing. Listings, corridors, search results and forms have none. */
function findArticle(): HTMLElement | undefined {
  if (all("desirepath-corridor,[data-desirepath-search]")[0]) return;
  const [main] = all("main,[role=main]");
  const region = main ?? document.body;
  const articles = all("article", region);
  const titled = articles.filter((article) => all("h1", article)[0]);
  if (titled.length === 1) return titled[0];
  if (articles[0]) return articles.find((article) => !articles[1] || lengthOf(article) > lengthOf(region) / 1.5);
  let longest = LEAST_PROSE;
  let holder: HTMLElement | undefined;
  for (const paragraph of all("p,.para", region)) {
    if (lengthOf(paragraph) <= longest) continue;
    longest = lengthOf(paragraph);
    holder = main ?? paragraph.parentElement;
  }
  return holder;
}

/** React takes a stray element in server-rendered markup for an error. It marks the nodes that it has hydrated. */
function awaitsHydration(article: Element): unknown {
  const isInApp = article.closest("#root,[id^=__]") || "__next_f" in window;
  return isInApp && !Object.keys(article)[0] && performance.now() < HYDRATION_MS;
}

/** Returns a function that keeps one box after the article, for as long as the page has no box of its own. */
export function createPlacer(): () => void {
  const box = document.createElement(BOX);
  let placedAt: HTMLElement | undefined;
  return function place() {
    if (document.readyState === "loading") return setTimeout(place, RESCAN_MS);
    const article = all(BOX).some((other) => other !== box) ? undefined : findArticle();
    if (article && awaitsHydration(article)) return setTimeout(place, RESCAN_MS);
    if (article === placedAt && box.isConnected) return;
    placedAt = article;
    box.remove();
    if (!article) return;
    const width =
      article.matches("article") && lengthOf(article.parentNode as Element) < MOST_MEASURED && article.offsetWidth;
    article.after(box);
    // Beside the article or wider than it, the box would break the layout, so it goes inside, at the end.
    if (!width || box.offsetWidth !== width) article.append(box);
  };
}

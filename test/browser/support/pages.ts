export const PROSE =
  "A load finds its way to the ground through whichever members are stiffest, whatever the drawing says. ";
export const ARTICLE = `<article><h1>Load paths</h1><p>${PROSE.repeat(3)}</p>
  <p><a href="/a">to a</a> <a href="/b">to b</a> <a href="/c">to c</a> <a href="/d">to d</a></p></article>`;
export const BOX = "<desirepath-box></desirepath-box>";
export const MARKUP_TITLE = `<img src=x onerror="window.injected=1"> & <b>bold</b>`;

/** How one visitor's pages are made. Every path gets the same markup. */
export interface PageOptions {
  /** What goes inside `<main>`. */
  main?: string;
  /** The whole body, in place of the header, `<main>` and footer. */
  body?: string;
  head?: string;
  html?: string;
  /** More attributes for the script tag. */
  tag?: string;
  /** Where the script comes from: by default, the engine's own host name. */
  src?: string;
  headers?: Record<string, string>;
}

export function renderPage(options: PageOptions, engine: string): string {
  const { main = ARTICLE, head = "", html = 'lang="en"', tag = "", src = `${engine}/desirepath/widget.js` } = options;
  const { body = `<header>The Gantry</header><main>${main}</main><footer>Printed on recycled pixels</footer>` } =
    options;
  return `<!doctype html><html ${html}><head><meta charset="utf-8"><title>Test page</title>
    <meta name="viewport" content="width=device-width"><link rel="icon" href="/picture.svg">
    <script src="${src}" defer ${tag}></script>${head}</head><body>${body}</body></html>`;
}

/** Twelve pages, /a to /l, by two artists. The pictures are on another host, so that the engine does not fetch them. */
export function catalogue(site: string) {
  return [..."abcdefghijkl"].map((name, place) => ({
    url: `${site}/${name}`,
    title: name === "l" ? MARKUP_TITLE : `Page ${name}${place % 3 ? "" : `: ${PROSE}`}`,
    text: place % 2 ? "Turbines turn wind into power for the grid." : "Cables carry the deck of a bridge.",
    image: place % 4 === 3 ? undefined : `${site.replace("news", "pictures")}/picture.svg`,
    categories: [place % 2 ? "Energy" : "Bridges"],
    facets: { artist: place < 6 ? "Early hand" : "Late hand" },
  }));
}

export const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><path d="M0 0h40v30H0z" fill="teal"/></svg>`;

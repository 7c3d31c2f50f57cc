export function all<T extends Element = HTMLElement>(selector: string, root: ParentNode = document): T[] {
  return [...root.querySelectorAll<T>(selector)];
}

/** Capturing on the window, so that the host's handlers cannot hide an event. */
export function listen(types: string, listener: (event: Event) => void): void {
  for (const type of types.split(" ")) addEventListener(type, listener, true);
}

/** A constructed sheet, because a strict Content Security Policy forbids `<style>`. */
export function addStyles(root: DocumentOrShadowRoot, css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

/** The link that a click opens, in this tab or another. */
export function clickedLink(event: Event): HTMLAnchorElement | undefined {
  if ((event as MouseEvent).button > 1) return;
  return event.composedPath().find((node) => node instanceof HTMLAnchorElement);
}

/** The longest list that the engine gives or takes. */
export const MOST_ITEMS = 100;

/** An element's `limit` attribute, made into a number that the engine accepts. */
export function limitOf(host: Element, usual = 5): number {
  return Math.min(Math.abs(Number(host.getAttribute("limit")) | 0), MOST_ITEMS) || usual;
}

export const RESCAN_MS = 200;

/** Calls `scan` now, and again shortly after each burst of changes to the page. */
export function watchPage(scan: () => void): void {
  let isDue = false;
  const run = () => {
    isDue = false;
    scan();
  };
  new MutationObserver(() => {
    if (!isDue) setTimeout(run, RESCAN_MS);
    isDue = true;
  }).observe(document, { childList: true, subtree: true });
  scan();
}

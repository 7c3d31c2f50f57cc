import type { Page } from "playwright-core";

/**
 * A headless tab is always visible and focused, so this stands in for the window manager, and for the passing of time.
 * Call it before the page loads.
 */
export async function controlAttention(page: Page, { hidden = false } = {}) {
  await page.addInitScript((hidden) => {
    const state = { hidden, focused: !hidden, now: 0 };
    Object.assign(window, { attention: state });
    Object.defineProperty(document, "hidden", { get: () => state.hidden });
    document.hasFocus = () => state.focused;
    performance.now = () => state.now;
  }, hidden);
  const change = (state: string, event: string) =>
    page.evaluate(
      `Object.assign(attention, ${state}); document.dispatchEvent(new Event("${event}", { bubbles: true }))`,
    );
  return {
    wait: (seconds: number) => page.evaluate(`attention.now += ${seconds * 1000}`),
    hide: () => change("{ hidden: true, focused: false }", "visibilitychange"),
    show: () => change("{ hidden: false, focused: true }", "visibilitychange"),
    blur: () => change("{ focused: false }", "blur"),
    focus: () => change("{ focused: true }", "focus"),
    type: () => page.keyboard.press("Shift"),
  };
}

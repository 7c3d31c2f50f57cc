import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, it } from "vitest";
import { executablePath, NO_CHROMIUM } from "./chromium.mjs";
import { USER_AGENT } from "./user-agent.js";

// The address bar's popups cost more CPU in each new context than a whole test does. The flag replaces Playwright's
// own, so the second line repeats what tests rely on from there.
const UNWANTED_FEATURES = [
  ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"],
  ["HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "DestroyProfileOnBrowserClose", "MediaRouter"],
].join();

/** Every `*.test` host name leads to loopback, and no other name resolves, so a test cannot reach the network. */
export function launchBrowser({ backForwardCache = false } = {}): Promise<Browser> {
  if (!executablePath) throw new Error(NO_CHROMIUM);
  return chromium.launch({
    executablePath,
    // Playwright turns that cache off, because it cannot drive a page that was restored from it.
    ignoreDefaultArgs: backForwardCache ? ["--disable-back-forward-cache"] : [],
    args: [
      "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
      // A page's last request, sent as it unloads, escapes the user agent that Playwright sets.
      `--user-agent=${USER_AGENT}`,
      "--no-proxy-server",
      "--disable-gpu",
      "--disable-quic",
      `--disable-features=${UNWANTED_FEATURES}`,
    ],
  });
}

/** Opens a tab for a new visitor, with cookies of their own. It is closed after the test. */
type NewVisitor = (options?: BrowserContextOptions) => Promise<Page>;

/** A suite with one browser. Without Chromium it is skipped, except in CI, where it fails. */
export function describeInBrowser(name: string, suite: (newVisitor: NewVisitor) => void): void {
  if (!executablePath && process.env.CI !== "true") {
    console.warn(`Skipping "${name}": ${NO_CHROMIUM}`);
    describe(name, () => it.skip(NO_CHROMIUM));
    return;
  }
  describe(name, () => {
    let browser: Browser | undefined;
    beforeAll(async () => {
      browser = await launchBrowser();
    });
    afterEach(() => Promise.all(browser?.contexts().map((context) => context.close()) ?? []));
    afterAll(() => browser?.close());
    suite(async (options) => (await browser!.newContext({ userAgent: USER_AGENT, ...options })).newPage());
  });
}

/** What axe finds wrong with the page, shadow roots included: one line for each element at fault. */
export async function accessibilityProblems(page: Page): Promise<string[]> {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate<any>("axe.run({ resultTypes: ['violations'] })");
  return violations.flatMap(({ id, nodes }: any) => nodes.map((node: any) => `${id}: ${node.html}`));
}
